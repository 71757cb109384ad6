import { turbo } from "../../../../scripts/workspace.mjs";

// These tests are of what the build gives. Under turbo it has just run.
export default function build() {
  if (!process.env.TURBO_HASH) turbo(["run", "build", "--filter=@baton/release^...", "--output-logs=errors-only"]);
}
