import { buildCli } from "../../../../scripts/workspace.mjs";

// The tests run the built program, so it must be current.
export default buildCli;
