import type { Service } from "./service.ts";

/** Why a session cannot go on in the folder that it recorded. */
export const folderTrouble = (gone: string): string =>
  gone ? `The session's folder no longer exists: ${gone}` : "The session does not say which folder it ran in";

export function warnOfMissingFolder(service: Service, gone: string): void {
  service.notify({ kind: "warning", message: `${folderTrouble(gone)}. Continuing in ${service.cwd}` });
}
