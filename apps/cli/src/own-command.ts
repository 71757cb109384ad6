import { realpathSync } from "node:fs";

/** The command that runs this Baton, for a launcher. */
export const ownCommand = (): string[] => [process.execPath, realpathSync(process.argv[1] as string)];
