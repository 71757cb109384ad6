import { install, turbo } from "./workspace.mjs";

install();
turbo(process.argv.slice(2));
