import { install, turbo } from "./workspace.mjs";

install();
turbo(["run", "build", "--filter=@baton/cli", "--filter=@baton/bench", "--output-logs=errors-only"], { quiet: true });
await import("../apps/bench/dist/main.js");
