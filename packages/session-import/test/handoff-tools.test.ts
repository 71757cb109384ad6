import { fitHistory } from "@baton/session-handoff";
import { platform } from "@baton/session-store";
import { assistant, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { sessionOf, writerOf } from "./handoff-support.ts";

const translated = async (agent, name, args) => {
  const session = sessionOf([user("a"), assistant([toolCall("x|1", name, args)]), toolResult("x|1", name, "ok")]);
  const from = { agent: "pi", id: "a", show: [] };
  const { parts } = fitHistory(session, { from, to: await writerOf(agent), shellWord: platform.shellWord });
  return parts.flatMap((part) => part.calls ?? []).map((call) => [call.name, call.args]);
};
const PATCH =
  "*** Begin Patch\n*** Add File: n\n+new\n*** Update File: o\n*** Move to: p q\n@@ f\n a\n-b\n+c\n@@\n-d\n*** Delete File: r\n*** End Patch";

it("turns a patch into writes, edits and commands", async () => {
  expect(await translated("claude-code", "apply_patch", { input: PATCH })).toEqual([
    ["Write", { file_path: "/srv/app/n", content: "new\n" }],
    ["Edit", { file_path: "/srv/app/o", old_string: "a\nb", new_string: "a\nc" }],
    ["Edit", { file_path: "/srv/app/o", old_string: "d", new_string: "" }],
    ["Bash", { command: "mv /srv/app/o '/srv/app/p q'" }],
    ["Bash", { command: "rm /srv/app/r" }],
  ]);
});

it.each([
  [
    "codex",
    "Edit",
    { file_path: "/a", old_string: "k\nx", new_string: "k\ny" },
    "apply_patch",
    { input: "*** Begin Patch\n*** Update File: /a\n@@\n k\n-x\n+y\n*** End Patch" },
  ],
  [
    "pi",
    "exec",
    {
      input: 'const p = "*** Begin Patch\\n*** Add File: /n\\n+x\\n*** End Patch";\ntext(await tools.apply_patch(p));',
    },
    "write",
    { path: "/n", content: "x\n" },
  ],
  ["codex", "Read", { file_path: "/a b", offset: 5, limit: 2 }, "exec_command", { cmd: "sed -n 5,6p '/a b'" }],
  ["codex", "Grep", { pattern: "$(x)", glob: "*.ts" }, "exec_command", { cmd: "rg -g '*.ts' -e '$(x)' ." }],
  [
    "codex",
    "TodoWrite",
    { todos: [{ content: "s", status: "pending" }] },
    "update_plan",
    { plan: [{ step: "s", status: "pending" }] },
  ],
  [
    "claude-code",
    "shell",
    { command: ["zsh", "-lc", "make"], workdir: "/srv/app/sub" },
    "Bash",
    { command: "cd /srv/app/sub && make" },
  ],
  [
    "pi",
    "MultiEdit",
    { file_path: "C:\\a", edits: [{ old_string: "x", new_string: "y" }] },
    "edit",
    { path: "C:\\a", edits: [{ oldText: "x", newText: "y" }] },
  ],
])("gives %s its own tool for %s", async (agent, name, args, ...expected) => {
  expect(await translated(agent, name, args)).toEqual([expected]);
});
