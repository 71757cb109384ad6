import { win32 } from "node:path";
import type { Metadata } from "./metadata.ts";

/** The user's folders, by their names under `/sessions/<vm>/mnt` in the VM. */
export type Mounts = ReadonlyMap<string, string>;

const MOUNTED_PATH = /^\/sessions\/[^/]+\/mnt\/([^/]+)(.*)$/s;
const MOUNT_IN_COMMAND =
  /(["'])\/sessions\/[\w-]+\/mnt\/([^/"'\n]+)|(?<![\w./-])\/sessions\/[\w-]+\/mnt\/([^/"'\s\\;&|<>()]+)(?!\\)(?![^/"'\s;&|<>()])/g;
/** The app mounts folders of its own under these. */
const RESERVED = /^(outputs$|uploads$|\.)/;

/** A folder is mounted under its own name unless that is taken. Without a record, a name that two could have is nobody's. */
export function mountsOf({ userSelectedFolders, folderMountNames }: Metadata): Mounts {
  const folders = [...new Set(userSelectedFolders)];
  const names = folders.map((folder) => folderMountNames[folder] ?? win32.basename(folder));
  const isCertain = (name: string): boolean => !RESERVED.test(name) && names.indexOf(name) === names.lastIndexOf(name);
  return new Map(
    names.flatMap((name, at) => (isCertain(name) ? [[name, folders[at]?.replace(/[/\\]$/, "") ?? ""]] : [])),
  );
}

export function hostPath(path: string, mounts: Mounts): string {
  const [, name = "", rest = ""] = MOUNTED_PATH.exec(path) ?? [];
  const folder = mounts.get(name);
  if (!folder || /\/\.\.(\/|$)/.test(rest)) return path;
  return folder + (folder.startsWith("/") ? rest : rest.replaceAll("/", "\\"));
}

/** Leaves a path as it is where the shell would read the user's folder as something else. */
export function hostCommand(command: string, mounts: Mounts): string {
  return command.replace(MOUNT_IN_COMMAND, (path, quote = "", quoted?: string, bare?: string) => {
    const folder = mounts.get(quoted ?? bare ?? "")?.replaceAll("\\", "/");
    return folder && !(quote ? /["'$`]/ : /[^\p{L}\p{N}_@%+=:,./-]/u).test(folder) ? quote + folder : path;
  });
}
