import {
  type Commit,
  commitsListed,
  commitsMade,
  contentText,
  isCopiedCall,
  isWithin,
  pathFrom,
  programOf,
  type Session,
  shellCommands,
  textArgument,
  toolAction,
} from "@baton/session-format";
import { remoteName } from "./remote.ts";

/** What a session tells of the repository that its folder was in. */
export interface Evidence {
  /** The weight of each remote that its agent recorded, or that git and gh named in its folder. */
  remotes: Record<string, number>;
  /** The same from the folders under it, which may be repositories of their own. */
  below: Record<string, number>;
  /** The remotes that its folder had at one time, if several, as a fork has. */
  together?: string[];
  /** Commits that it made. Each is a hash, and after a short one the start of its subject. */
  made: string[];
  /** Some commits that were there, and as `hash+hash` pairs of files that a diff was taken against. */
  seen: string[];
}

const WEIGHT = { recorded: 20, origin: 3, other: 1 };
const MOST = { commits: 6, remotes: 20, script: 50_000, output: 50_000, subject: 12 };
/** An argument that makes a command answer for another repository. */
const ELSEWHERE =
  /:\/\/|^[\w.-]+@[\w.-]+:|^(?:-R|--repo|--git-dir|--work-tree|clone$|init$|submodule$)|^(?:GH_REPO|GIT_DIR)=/;
const PULL_REQUEST = String.raw`(https:\/\/[^\s"]+?)\/(?:pull|issues)\/\d+`;
const COMMIT_NAMED = /^commit ([\da-f]{40})\b|(?:WIP on \S+|^HEAD is now at) ([\da-f]{7,}) (.+)/gm;
const DIFF_BASE = /^index (?!0{7}|e69de29)([\da-f]{7,12})[\da-f]*\.\./gm;
const LISTED = /^\S+\t(\S+) \(fetch\)/gm;
/** By command, the lines of its output that name the repository. Any other URL is only a mention. */
const ANSWERS: [command: RegExp, line: RegExp][] = [
  [/^git remote\b/, LISTED],
  [/^git (?:remote get-url|config .*\bremote\.)/, /^(\S+:\S+)$/gm],
  [/^git (?:remote show|config)\b/, /^(?:\s*Fetch URL: |remote\.\S+\.url[= ])(\S+)$/gm],
  [/^git push\b/, /^To (\S+)$/gm],
  [/^git (?:fetch|pull)\b/, /^From (\S+)$/gm],
  [/^gh (?:pr|issue) (?:create|edit|comment)\b/, new RegExp(`^${PULL_REQUEST}\\S*$`, "gm")],
  [/^gh (?:pr|issue) (?:view|list)\b/, new RegExp(`(?:^url:\\t|"url": ?")${PULL_REQUEST}`, "gm")],
  [/^gh repo view(?: -|$)/, /"url": ?"(https:[^"]+)"/g],
];

/** Goes on from `earlier`, if the session is only the end of one. */
export function evidenceOf(session: Session, earlier?: Evidence): Evidence {
  const { cwd, repository, pullRequests = [] } = session.header;
  const evidence = structuredClone(earlier ?? { remotes: {}, below: {}, made: [], seen: [] });
  if (!earlier) weigh(evidence.remotes, repository?.url, WEIGHT.recorded);
  if (!earlier && repository?.commit) note(evidence.seen, [{ hash: repository.commit, subject: "" }]);
  // A session can open a pull request in another repository.
  for (const { url } of pullRequests) weigh(evidence.below, url?.replace(/\/pull\/.*/, ""), WEIGHT.other);

  const own = oneSpelling(cwd);
  const follow = folderFollower(own);
  const waiting = new Map<string, (output: string) => void>();
  const listen = (script: string, workdir?: string): ((output: string) => void) | undefined => {
    const { commands, folders } = follow(script, workdir);
    if (commands.length === 0 || !folders.every((folder) => isWithin(own, folder))) return undefined;
    return (output) =>
      hear(
        evidence,
        { script, commands, output },
        folders.every((folder) => folder === own),
      );
  };
  for (const node of session.nodes) {
    // Results are most of a session's bytes, and few of them answer git or gh.
    if (node.type !== "message" || node.role === "user" || (node.role === "toolResult" && waiting.size === 0)) continue;
    const entry = session.sharedEntry(node);
    const message = entry.type === "message" ? entry.message : undefined;
    if (message?.role === "bashExecution") listen(message.command)?.(message.output);
    if (message?.role === "toolResult") {
      waiting.get(message.toolCallId)?.(contentText(message.content));
      waiting.delete(message.toolCallId);
    }
    for (const call of message?.role === "assistant" ? message.content : []) {
      if (call.type !== "toolCall" || isCopiedCall(call)) continue;
      const action = toolAction(call);
      const listener = action.kind === "shell" && listen(action.command, textArgument(call, "folder"));
      if (listener) waiting.set(call.id, listener);
      else waiting.delete(call.id);
    }
  }
  return evidence;
}

/** Windows folders are also written as Git Bash does, and with the drive in either case. */
export const oneSpelling = (path: string): string =>
  path
    .replaceAll("\\", "/")
    .replace(/^(?:([A-Za-z]):|\/([a-z]))(?=\/)/, (_, drive, bash) => `${(drive ?? bash).toLowerCase()}:`);

/** Gives a script's git and gh commands, and the folder of each. One that names another repository runs in none. */
function folderFollower(own: string): (script: string, workdir?: string) => { commands: string[]; folders: string[] } {
  const home = /^(?:[a-z]:)?\/(?:Users|home)\/[^/]+/.exec(own)?.[0] ?? "~";
  let current = own;
  const enter = (from: string, path = "~"): string =>
    pathFrom(from, oneSpelling(path.replace(/^(?:~|\$HOME)(?=\/|$)/, home))).replace(/(?<=.)\/$/, "");
  return (script, workdir) => {
    const found = { commands: [] as string[], folders: [] as string[] };
    if (script.length > MOST.script || !/\b(?:git|gh|cd|pushd)\b/.test(script)) return found;
    let folder = workdir ? enter(own, workdir) : current;
    for (const command of shellCommands(script)) {
      const [program, args] = programOf(command);
      if (program === "cd" || program === "pushd")
        folder = /\$(?!HOME\b)|`/.test(args[0] ?? "") ? "" : enter(folder, args[0]);
      if (program !== "git" && program !== "gh") continue;
      const [place, rest] = args[0] === "-C" ? [enter(folder, args[1]), args.slice(2)] : [folder, args];
      found.commands.push([program, ...rest].join(" ").replace(/^git (?:-c \S+ |--no-pager )+/, "git "));
      found.folders.push(command.words.some((word) => !/\s/.test(word) && ELSEWHERE.test(word)) ? "" : place);
    }
    // Some agents' shells stay where a command went, unless that is outside the project.
    current = !workdir && isWithin(own, folder) ? folder : own;
    return found;
  };
}

function hear(evidence: Evidence, said: { script: string; commands: string[]; output: string }, isOwn: boolean): void {
  const output = said.output.slice(0, MOST.output).replace(/^Fetching submodule .*/ms, "");
  const ran = (pattern: RegExp): boolean => said.commands.some((command) => pattern.test(command));
  for (const [command, line] of ANSWERS) {
    for (const [whole, url] of ran(command) ? output.matchAll(line) : [])
      weigh(evidence[isOwn ? "remotes" : "below"], url, whole.startsWith("origin\t") ? WEIGHT.origin : WEIGHT.other);
  }
  if (!isOwn) return;
  const listed = ran(/^git remote\b/)
    ? Array.from(output.matchAll(LISTED), ([, url = ""]) => remoteName(url) ?? []).flat()
    : [];
  if (listed.length > 1) evidence.together = listed.slice(0, MOST.remotes);
  note(evidence.made, commitsMade(said.script, output));
  // The oldest are the likeliest to have been pushed as they were.
  if (ran(/^git log\b/)) note(evidence.seen, commitsListed(output).slice(-2));
  const named = Array.from(output.matchAll(COMMIT_NAMED), ([, whole, hash = whole, subject = ""]) => ({
    hash,
    subject,
  }));
  note(evidence.seen, named.slice(-2));
  // One short hash could be in any large repository, and two are not.
  const files = [...new Set(Array.from(output.matchAll(DIFF_BASE), ([, hash]) => hash))];
  if (files.length > 1) add(evidence.seen, `${files[0]}+${files.at(-1)}`);
}

function weigh(weights: Record<string, number>, url: string | undefined, weight: number): void {
  const remote = url && remoteName(url);
  if (remote && (remote in weights || Object.keys(weights).length < MOST.remotes))
    weights[remote] = (weights[remote] ?? 0) + weight;
}

function note(list: string[], commits: Commit[]): void {
  for (const { hash = "", subject } of commits) {
    // Twelve digits tell a commit from all others, and a partial clone goes to fetch only a whole hash.
    const name = hash.length >= 12 ? hash.slice(0, 12) : subject && `${hash} ${subject.slice(0, MOST.subject)}`;
    if (/^[\da-f]{7}/.test(name)) add(list, name);
  }
}

/** Keeps the first few and the latest. */
function add(list: string[], name: string): void {
  if (!list.includes(name)) list[Math.min(list.length, MOST.commits - 1)] = name;
}
