import { expect, it } from "vitest";
import { commitsMade, isAgentNote } from "../src/index.ts";

const BODY = "<<'EOF'\nAdd retries\n\nThey back off.\nEOF";
const [REPORTED, QUIET] = [[{ hash: "1a2b3c4", subject: "Add retries" }], [{ subject: "Add retries" }]];

it.each([
  [`git commit -F - ${BODY}`, "[main 1a2b3c4] Add retries\n 1 file changed", REPORTED],
  ["git commit --amend --no-edit", "[detached HEAD 1a2b3c4] Add retries", [{ ...REPORTED[0], amends: true }]],
  ['git commit -m "$SUBJECT"', "[main (root-commit) 1a2b3c4] Add retries", REPORTED],
  [
    `git add . && git commit -q -F - ${BODY}\ngit log --oneline`,
    "1a2b3c4 (HEAD -> main) Add retries\n9f8e7d6 Older",
    REPORTED,
  ],
  [`git -C app commit -q -F - ${BODY}`, "", QUIET],
  [`git commit -qam "$(cat ${BODY}\n)"`, "", QUIET],
  ["echo 'Add retries' | git commit -q --file=-", "", QUIET],
  ["git commit -qm 'Add retries' | tail -1", "nothing to commit, working tree clean", []],
  ["git commit --dry-run -m 'Add retries'", "", []],
  [`cat > notes.md <<EOF\ngit commit -m 'Add retries'\nEOF`, "", []],
  [`cat > /tmp/m ${BODY}\ngit commit -q -F /tmp/m`, "", QUIET],
  [`bash -c 'git commit -m x'`, "[main 1a2b3c4] Add retries", REPORTED],
  ["git commit -qm 'Add retries' | tail -3", "ruff.....Failed", []],
  ['git commit -qm "$MESSAGE"', "", []],
  ["grep -rh 'git commit' snapshots", "[main 1a2b3c4] Add retries", []],
  ["git log --grep commit -m x", "1a2b3c4 x", []],
])("tells the commits of %j", (script, output, commits) => {
  expect(commitsMade(script, output)).toEqual(commits);
});

it("takes a quiet commit in a script that failed only on git's word", () => {
  const script = "git commit -qm 'Add retries' && git log --oneline && git push";
  expect([commitsMade(script, "", true), commitsMade(script, "1a2b3c4 Add retries", true)]).toEqual([[], REPORTED]);
});

it.each([
  ["~/.claude/projects/-srv-app/memory/MEMORY.md", true],
  ["/home/a/config/projects/-srv-app/memory/notes.md", true],
  ["C:\\Users\\a\\.claude\\plans\\plan.md", true],
  ["/home/a/.codex/memories/x.md", true],
  ["/home/a/.claude/CLAUDE.md", true],
  ["/private/tmp/claude-501/x/scratchpad/a.py", true],
  ["/srv/app/.claude/CLAUDE.md", false],
  ["/srv/app/.claude/plans/plan.md", false],
  ["src/projects/my-app/memory/pool.ts", false],
  ["/home/a/projects/my-app/memory/pool.ts", false],
  ["/home/a/.claude/settings.json", false],
])("takes %s for an agent's own note: %s", (path, isNote) => {
  expect(isAgentNote(path, "/srv/app")).toBe(isNote);
});
