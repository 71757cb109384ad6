import { execFileSync } from "node:child_process";
import { blameLines } from "../src/index.ts";
import { scratchService } from "./scratch-service.ts";
import { claudeSession, codexSession, piSession } from "./scripted-agents.ts";

/** A project to commit in, and sessions to blame for it. Call it inside a test. */
export function repository() {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const { service, cwd, write } = scratchService({ env });
  const run = (args, more = {}) =>
    String(
      execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], {
        cwd,
        env: { ...env, ...more },
      }),
    ).trim();
  const git = (...args) => run(args);
  const blame = async (subject) => (await blameLines(service, subject)).rows;
  return {
    ...{ service, cwd, write, git, blame },
    claude: (id, ...rest) => write(`.claude/projects/p/${id}.jsonl`, claudeSession(id, ...rest)),
    codex: (id, ...rest) => write(`.codex/sessions/2026/03/01/rollout-${id}.jsonl`, codexSession(id, ...rest)),
    pi: (id, ...rest) => write(`.pi/agent/sessions/p/${id}.jsonl`, piSession(id, ...rest)),
    /** Gives the hash. */
    commit(files, message = "A change", authored = "", committed = authored) {
      for (const [name, text] of Object.entries(files)) write(`project/${name}`, text);
      git("add", "-A");
      run(["commit", "-qm", message], { GIT_AUTHOR_DATE: authored, GIT_COMMITTER_DATE: committed });
      return git("rev-parse", "HEAD");
    },
    ids: async (subject) => (await blame(subject)).map(({ id }) => id),
    /** Each line's session, or "-". */
    async authors(file, count) {
      const authors = Array(count).fill("-");
      for (const { id, edits } of await blame({ file })) {
        for (const [first, last] of edits.flatMap(({ ranges }) => ranges)) authors.fill(id, first - 1, last);
      }
      return authors;
    },
  };
}
