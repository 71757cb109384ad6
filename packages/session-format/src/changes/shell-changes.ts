import { changesIn, patchFiles, unifiedFiles } from "./diffs.ts";
import { type FileChange, hunkOf } from "./file-change.ts";
import { scriptChanges } from "./script-changes.ts";
import { type ShellCommand, shellCommands, unescaped } from "./shell-commands.ts";

/** Most commands only read, and need no parsing. */
const MAY_WRITE = /<<|(?<![2&=-])>(?! ?\/dev\/|&)|\btee | -\w{0,4}i|--in-place|write|append|Begin Patch|-Content/;
/** Regular expressions over more than this could overflow their stack. */
export const LONGEST_SCRIPT = 1_000_000;
const NO_FILE = /^\/dev\/|^-$/;
const POWERSHELL_TEXT = /@(['"])\r?\n(.*?)\r?\n\1@\s*\|\s*(Set|Add)-Content\s+(?:-\w*Path\s+)?['"]?([^\s'"]+)/gs;
const SUBSTITUTION = /(?:^|[\s;\d$/{])s([/|#@~!,:])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1/gs;
const INSERTION = /^(?:\d+|\$|\/(?:\\.|[^\\/])*\/)(?:,\S+?)? ?[aic](?:\\\n?| )(.+)$/s;

/** What a shell script writes, where the text is in the script. With `lastFailed`, its last command did nothing. */
export function shellChanges(script: string, lastFailed = false): FileChange[] {
  if (script.length > LONGEST_SCRIPT || !MAY_WRITE.test(script)) return [];
  const fromPowerShell = Array.from(script.matchAll(POWERSHELL_TEXT), ([, , text = "", verb, path = ""]) =>
    written(path, text, verb === "Add"),
  );
  if (fromPowerShell.length > 0) return lastFailed ? [] : fromPowerShell.flat();
  let folder = "";
  const inFolder = (path: string): string => (folder && /^[^/~$]/.test(path) ? `${folder}/${path}` : path);
  return shellCommands(script)
    .slice(0, lastFailed ? -1 : undefined)
    .flatMap((command) => {
      if (command.words[0] === "cd") folder = inFolder(command.words[1] ?? "");
      return changesOf(command).map((change) => ({ ...change, path: inFolder(change.path) }));
    });
}

function changesOf(command: ShellCommand): FileChange[] {
  const [program, args] = programOf(command);
  const { output } = command;
  const input = inputOf(command);
  const operands = args.filter((word) => !word.startsWith("-"));
  if (/^apply_?patch$/.test(program)) return changesIn(patchFiles(input ?? args[0] ?? ""));
  if (program === "patch" || (program === "git" && args.includes("apply"))) {
    return args.some((word) => /^(-R|--reverse|--check|--dry-run|--stat)$/.test(word))
      ? []
      : changesIn(unifiedFiles(input ?? ""));
  }
  if (/^(python[\d.]*|node|bun)$/.test(program)) {
    return scriptChanges(input ?? args[args.findIndex((word) => /^-[ce]$/.test(word)) + 1] ?? "");
  }
  if (/^(g?sed|perl)$/.test(program)) return args.some((word) => /^-\w*i|^--in-place/.test(word)) ? inPlace(args) : [];
  if (program === "tee") return operands.flatMap((path) => written(path, input, args.includes("-a")));
  return output ? written(output.path, printedBy(command), output.appends) : [];
}

export function programOf({ words }: ShellCommand): [program: string, args: string[]] {
  const at = words.findIndex((word) => !/^(\w+=|(sudo|env|command|uv|run|then|do|else|\{)$)/.test(word));
  return [words[at]?.replace(/^.*\//, "") ?? "", words.slice(at + 1)];
}

export const inputOf = ({ input, pipedFrom }: ShellCommand): string | undefined =>
  input ?? (pipedFrom && printedBy({ ...pipedFrom, pipedFrom: undefined }));

export function printedBy(command: ShellCommand): string | undefined {
  const [program, args] = programOf(command);
  if (program === "cat") return inputOf(command);
  if (program === "echo") return unescaped(args.filter((word) => !/^-[neE]+$/.test(word)).join(" "));
  if (program !== "printf") return undefined;
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  const pattern = unescaped(format);
  let text = "";
  do text += pattern.replace(/%[sbd%]/g, (mark) => (mark === "%%" ? "%" : (values.shift() ?? "")));
  while (values.length > 0 && /%[sbd]/.test(pattern.replaceAll("%%", "")));
  return text;
}

function written(path: string, text: string | undefined, appends: boolean): FileChange[] {
  if (text === undefined || NO_FILE.test(path)) return [];
  return [{ path, kind: appends ? "lines" : "content", hunks: [hunkOf("", text)] }];
}

/** sed's and perl's edits in place. A replacement that refers to what it matched is known only around that. */
function inPlace(args: string[]): FileChange[] {
  const words = args.filter((word) => word && !word.startsWith("-"));
  const flagged = args.filter((_, at) => /^-\w*e$/.test(args[at - 1] ?? ""));
  const scripts = flagged.length > 0 ? flagged : words.slice(0, 1);
  const plain = (text: string): string => unescaped(text).replace(/\\(\W)/g, "$1");
  const hunks = scripts.flatMap((script) => {
    const inserted = INSERTION.exec(script)?.[1];
    if (inserted) return hunkOf("", plain(inserted.replaceAll("\\\n", "\n")));
    return Array.from(script.matchAll(SUBSTITUTION)).flatMap(([, , sought = "", replacement = ""]) =>
      replacement.split(/\\\d|\$\{?\d\}?|(?<!\\)&/).map((part) => hunkOf(plain(sought), plain(part))),
    );
  });
  const paths = hunks.length > 0 ? words.filter((word) => !scripts.includes(word)) : [];
  return paths.map((path) => ({ path, kind: "fragment", hunks, everywhere: true }));
}
