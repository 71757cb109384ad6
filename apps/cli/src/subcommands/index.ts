import type { SubcommandEntry, SubcommandGroups } from "./subcommand.ts";

const entry = (summary: string, load: SubcommandEntry["load"]): SubcommandEntry => ({ summary, load });

export const SUBCOMMANDS: SubcommandGroups = {
  Find: {
    list: entry("List this project's sessions, of every agent", () => import("./list.ts")),
    search: entry("Find the session that answers a question, or has some words", () => import("./search.ts")),
    show: entry("Read a session, or one place in it", () => import("./show.ts")),
    serve: entry("Open the whole history in a browser", () => import("./serve.ts")),
    rename: entry("Name a session of any agent", async () => ({ default: (await import("./mark.ts")).rename })),
    star: entry("Star a session", async () => ({ default: (await import("./mark.ts")).star })),
    hide: entry("Keep a session out of lists and searches", async () => ({
      default: (await import("./mark.ts")).hide,
    })),
    blame: entry("Name the sessions that wrote some lines, and why", () => import("./blame.ts")),
    usage: entry("Add up tokens and cost, of every agent", () => import("./usage.ts")),
  },
  "Carry on": {
    resume: entry("Go back into a session, in its own agent", () => import("./resume.ts")),
    handoff: entry("Carry a session on in another agent", () => import("./handoff.ts")),
    fork: entry("Start in a copy of a session that belongs to this folder", () => import("./fork.ts")),
  },
  Share: {
    export: entry("Write a session as a page, Markdown, JSONL or text", () => import("./export.ts")),
    dump: entry("Print what a model would be given, as plain text", () => import("./dump.ts")),
    share: entry("Upload a session as a page, with secrets masked", () => import("./share.ts")),
    unshare: entry("List what was shared, and delete a gist", () => import("./unshare.ts")),
    team: entry("Keep masked copies of a repository's sessions with your team", () => import("./team.ts")),
  },
  "Keep safe": {
    backup: entry("Store every agent's sessions in an archive, adding what is new", () => import("./backup.ts")),
    restore: entry("Put archived sessions back where their agents look", () => import("./restore.ts")),
    delete: entry("Archive one of Baton's sessions, or forget any for good", () => import("./delete.ts")),
    secrets: entry("Find the keys and passwords in stored sessions", () => import("./secrets.ts")),
    scrub: entry("Replace those secrets wherever they are stored", () => import("./scrub.ts")),
    check: entry("Read all of a session and list each problem", () => import("./check.ts")),
    repair: entry("Write a clean file and keep the original beside it", () => import("./repair.ts")),
  },
  "Set up": {
    setup: entry("Connect Baton to the agents: recall, instructions kept, backups", () => import("./setup.ts")),
    doctor: entry("Say what Baton finds, and what is wrong", () => import("./doctor.ts")),
    mcp: entry("Let an agent search and read past sessions", () => import("./mcp.ts")),
    hook: entry("What the agents run after a turn or a compaction", () => import("./hook.ts")),
    relink: entry("Say that this folder was moved from another path", () => import("./relink.ts")),
    completion: entry("Print a completion script for bash, zsh or fish", async () => {
      const { completionFor } = await import("./completion.ts");
      return { default: completionFor(SUBCOMMANDS) };
    }),
  },
};
