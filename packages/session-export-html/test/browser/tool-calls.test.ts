import { assistant, bash, toolCall, toolResult } from "@baton/test-support";
import { expect, it } from "vitest";
import { describeInChromium, open, sees, texts, unfoldAll } from "../support/browser.ts";
import { image, used } from "../support/pages.ts";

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
