import { CUSTOM_TYPES } from "@baton/session-format";
import { assistant, bash, toolCall, toolResult } from "@baton/test-support";
import { expect, it } from "vitest";
import { describeInChromium, open, sees, texts, unfoldAll } from "../support/browser.ts";
import { delegated, image, used } from "../support/pages.ts";

const colourOf = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((one) => getComputedStyle(one).color);

describeInChromium("a tool call", () => {
  it("is one line that opens on coloured output, with the exit status", async () => {
    const output =
      "\x1b[31mFAIL\x1b[0m \x1b]8;;https://example.com\x07a.test\x1b]8;;\x07\n\nCommand exited with code 2";
    const page = await open([...used("bash", { command: "npm test" }, output, { isError: true }), bash("ls", "a")]);
    await sees(page, ".tool").toEqual(["bash npm test exit 2", "bash ls exit 0"]);
    await page.click(".failed summary");
    await sees(page, ".output").toEqual(["FAIL a.test Command exited with code 2"]);
    expect(await colourOf(page, ".output span")).toBe("rgb(180, 35, 35)");
  });

  const patch = "*** Begin Patch\n*** Update File: a.ts\n@@\n keep\n-let a = 1;\n+let a = 2;\n*** End Patch";
  const [before, after] = ["keep\nlet a = 1;", "keep\nlet a = 2;"];

  it("shows any agent's edit as a diff", async () => {
    const edits = [
      used("edit", { path: "a.ts", edits: [{ oldText: before, newText: after }] }),
      used("Edit", { file_path: "/srv/app/a.ts", old_string: before, new_string: after }),
      used("apply_patch", { input: patch }),
      used("shell", { command: ["apply_patch", patch] }),
      used("edit", { path: "a.ts", oldText: "1", newText: "2" }, "", {
        details: { diff: " 6 keep\n-7 let a = 1;\n+7 let a = 2;" },
      }),
    ];
    const page = await open(edits.flat());
    await sees(page, ".tool :is(.subject, .measure)").toEqual(edits.flatMap(() => ["a.ts", "+1 −1"]));
    await unfoldAll(page);
    expect(await texts(page, ":is(del, ins) > :last-child")).toEqual(edits.flatMap(() => ["let a = 1;", "let a = 2;"]));
    expect(await texts(page, "ins :is(.hljs-keyword, b)")).toEqual(edits.flatMap(() => ["let", "2"]));
    expect((await texts(page, "ins .gutter")).at(-1)).toBe("7 +");
    expect(await texts(page, ".files summary")).toEqual(["5 edits"]);
  });

  it("shows reads, writes and plans", async () => {
    const numbered = "    41→import os\n    42→x = 1\n\n<system-reminder>Take care</system-reminder>";
    const page = await open([
      ...used("read", { path: "a.py" }, "import os\n"),
      ...used("Read", { file_path: "b.py" }, numbered),
      ...used("read", { path: "c.png" }, "", { content: [image()] }),
      ...used("write", { path: "d.py", content: "import os\nx = 2" }),
      ...used("update_plan", {
        plan: [
          { step: "Look", status: "completed" },
          { step: "Mend", status: "in_progress" },
        ],
      }),
    ]);
    await sees(page, ".tool").toEqual([
      "read a.py 1 line",
      "Read b.py 2 lines",
      "read c.png 1 image",
      "write d.py 2 lines",
      "update_plan Mend 1 of 2 done",
    ]);
    await unfoldAll(page);
    expect(await texts(page, ".tool pre")).toEqual(["import os", "import os x = 1", "import os x = 2"]);
    expect(await texts(page, ".hljs-keyword")).toEqual(["import", "import", "import"]);
    expect(await page.$$eval("[data-line]", (all) => all.map((one) => one.dataset.line))).toEqual(["41", "42"]);
    expect(await texts(page, ".steps li, .read .note .plain")).toEqual([
      "<system-reminder>Take care</system-reminder>",
      "✓ Look",
      "▸ Mend",
    ]);
  });

  it("shows the change that the agent recorded, with the file's line numbers", async () => {
    const patch = "--- a\n+++ a\n@@ -4,3 +4,1 @@\n keep\n--- gone\n-too\n@@ -30 +28 @@\n-old\n+new\n\\ No newline";
    const page = await open([
      ...used("Write", { file_path: "a.txt", content: "all of it" }, "", { details: { patch } }),
      ...used("Edit", { file_path: "a.txt", old_string: "o", new_string: "n" }, "", { details: { patch } }),
    ]);
    await sees(page, ".tool").toEqual(["Write a.txt +1 −3", "Edit a.txt +1 −3"]);
    await unfoldAll(page);
    expect(await texts(page, "#entry-e1 :is(.diff > *, pre)")).toEqual([
      ...["4 keep", "5 − -- gone", "6 − too", "⋯", "30 − old", "28 + new", "all of it"],
    ]);
  });

  it("that outlives its call has the status and the output that came later", async () => {
    const poll = (output, details) =>
      used("write_stdin", { session_id: 7 }, output, { details: { process: "7", ...details } });
    const start = (cmd) => used("exec_command", { cmd }, "", { details: { process: "7" } });
    const page = await open([
      ...start("make"),
      ...poll("cc a.c"),
      ...poll("no rule", { exitCode: 2 }),
      ...start("serve"),
    ]);
    await sees(page, ".tool").toEqual([
      "exec_command make exit 2",
      "write_stdin make later output",
      "write_stdin make later output",
      "exec_command serve left running",
    ]);
    await page.selectOption("#filter", "errors");
    await unfoldAll(page);
    expect(await texts(page, ".subject, .output")).toEqual(["make", "cc a.c", "no rule"]);
  });

  it("that the user declined is no error, and one that failed in a subagent is", async () => {
    const page = await open([
      ...used("write", { path: "a.ts", content: "x" }, "No", { isError: true, details: { declined: true } }),
      ...delegated(used("bash", { command: "fine" })),
      ...delegated(delegated(used("bash", { command: "broken" }, "", { isError: true }))),
    ]);
    await sees(page, ".status, .file").toEqual(["declined", "1 failed"]);
    await page.selectOption("#filter", "errors");
    await sees(page, "#rows summary").toEqual(["Task Delegating", "Subagent Helper 3 steps 1 failed"]);
  });

  it("reads as text: JSON results, questions, plans, reports and typed commands", async () => {
    const options = [{ label: "Tabs", description: "Wide" }];
    const page = await open([
      { type: "custom_message", customType: CUSTOM_TYPES.injected, content: "<c/>", details: { command: "/clear" } },
      ...used("mcp__bugs__get", { filter: { ids: [4] } }, '[{"type":"text","text":"Bug\\nHangs"}]'),
      ...used("spawn_agent", {}, '{"nickname":"Bo"}'),
      ...used("AskUserQuestion", { questions: [{ question: "Indent?", multiSelect: false, options }] }, "Tabs"),
      ...used("ExitPlanMode", { plan: "# Steps\n\n**Mend**" }, "Yes"),
      ...delegated([], "**Found** it"),
      ...used("bash", { command: "cat a.json" }, '{"a":1}'),
    ]);
    expect(await texts(page, ".command :is(.role, .subject)")).toEqual(["User", "/clear"]);
    await unfoldAll(page);
    expect(await texts(page, ".assistant :is(pre, dd, .question, strong)")).toEqual([
      ...["ids: - 4", "Bug Hangs", "nickname: Bo", "Indent? Tabs Wide", "Tabs", "Tabs", "Mend"],
      ...["Delegating", "Found", '{"a":1}'],
    ]);
  });

  it("has its own result when ids repeat, and says interrupted with none", async () => {
    const run = (command) => toolCall("same", "bash", { command });
    const result = (output) => toolResult("same", "bash", output);
    const page = await open([
      assistant([run("a")]),
      assistant([run("b"), run("c")]),
      result("B"),
      result("C"),
      assistant([run("d")]),
      result("D"),
      result("stray"),
    ]);
    await unfoldAll(page);
    expect(await texts(page, ".tool")).toEqual([
      "bash a interrupted",
      "bash b B",
      "bash c C",
      "bash d D",
      "bash result without a call stray",
    ]);
  });
});
