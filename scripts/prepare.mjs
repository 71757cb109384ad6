// npm runs this before it packs, also for an install from git. It hands over to pnpm, which alone knows the workspace.
import { buildCli, install } from "./workspace.mjs";

install();
buildCli();
