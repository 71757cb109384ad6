import { pathToFileURL } from "node:url";
import { buildCli, cli, install } from "./workspace.mjs";

install();
buildCli();

// npm and pnpm run scripts in the package's folder, and pnpm passes a leading "--" on.
process.chdir(process.env.INIT_CWD ?? ".");
if (process.argv[2] === "--") process.argv.splice(2, 1);
await import(pathToFileURL(cli).href);
