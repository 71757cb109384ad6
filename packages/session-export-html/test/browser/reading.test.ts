import { CUSTOM_TYPES, parseSession } from "@baton/session-format";
import { assistant, chain, message, sessionText, text, usage, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { describeInChromium, eventually, inSight, open, sees, texts, unfoldAll } from "../support/browser.ts";
import { example, image, sessionOf, used } from "../support/pages.ts";

describeInChromium("reading a page", () => {
  describe("the header", () => {
    it("says what happened, and links each file to its edits", async () => {
      const page = await open(example());
      expect(await page.title()).toBe("Retry payments with backoff");
      expect(await page.evaluate(() => scrollY)).toBe(0);
      await sees(page, "h1").toEqual(["Retry payments with backoff"]);
      await sees(page, ".about li").toEqual([
        "/srv/orders-api",
        "12 Mar 2026, 14:02 – 14:09",
        "anthropic/claude-sonnet-4-6",
        "2 branches",
      ]);
      await sees(page, ".figures div").toEqual([
        "Duration 8 min",
        "Turns 4",
        "Tool calls 8",
        "Tokens 46.3K",
        "Cost $0.05",
      ]);
      expect(await page.locator(".file").allTextContents()).toEqual(["src/retry.ts", "src/gateway.ts"]);

      await page.getByText("3 edits").click();
      await page.getByLabel("Edit 3").click();
      await inSight(page, ".tool.target[open]").toBe(true);
      expect(await texts(page, ".target ins")).toEqual([expect.stringContaining("Math.random()")]);
    });

    it("folds the live prompt and tools, and leaves out a failed edit and an unknown cost", async () => {
      const system = {
        systemPrompt: "Be brief.",
        tools: [{ name: "grep", description: "Finds.", parameters: { a: 1 } }],
      };
      const failed = used("write", { path: "a.ts", content: "x" }, "EACCES", { isError: true });
      const unpriced = { ...failed[0].message, usage: { ...usage(9, 9, 0), costUnknown: true } };
      const page = await open([user("Go"), { ...failed[0], message: unpriced }, failed[1]], { options: { system } });
      await sees(page, "#overview .plain, .files").toEqual([]);
      expect(await texts(page, ".figures div")).toContain("Cost unknown");
      await unfoldAll(page);
      expect(await texts(page, "#overview .plain, #overview pre")).toEqual(
        expect.arrayContaining(["Be brief.", "Finds.", '{ "a": 1 }']),
      );
    });

    it("says so when the session is empty", async () => {
      const page = await open([]);
      await sees(page, "h1, #notice").toEqual(["Untitled session", "This session has no entries."]);
    });
  });

  describe("the column", () => {
    it("shows roles, Markdown, highlighted code, images and folded thinking", async () => {
      const reply = "**「重要」**です\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n```ts\nconst a = '<b>';\n```";
      const entries = [user([text("Look"), image()]), assistant([{ type: "thinking", thinking: "Hmm" }, text(reply)])];
      const page = await open(entries);
      await sees(page, ".role").toEqual(["User", "Assistant"]);
      await sees(page, "strong, td, .hljs-keyword").toEqual(["「重要」", "1", "2", "const"]);
      await eventually(() => page.$eval("img", (picture) => picture.naturalWidth)).toBe(1);
      await sees(page, ".thinking .prose").toEqual([]);
      await page.click(".thinking summary");
      await sees(page, ".thinking .prose").toEqual(["Hmm"]);
      await page.getByLabel("Copy").click();
      await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe("const a = '<b>';");
    });

    it("marks compaction, model changes, errors and aborts", async () => {
      const page = await open([
        assistant("One", { stopReason: "error", errorMessage: "overloaded" }),
        { type: "model_change", provider: "openai", modelId: "gpt" },
        assistant("Two", { stopReason: "aborted" }),
        { type: "compaction", summary: "So far", tokensBefore: 120_000 },
      ]);
      await sees(page, ".alert, .marker, .milestone").toEqual([
        "Error overloaded",
        "Model openai/gpt",
        "Aborted",
        "Context compacted 120K tokens summarised",
      ]);
    });

    it("shows damage in the header and where it is", async () => {
      const lines = sessionText([user("one"), assistant("two"), user("three")]).split("\n");
      const page = await open(parseSession([lines[0], lines[1], lines[2].slice(0, 40), lines[3], '{"ty'].join("\n")));
      await sees(page, "#rows .prose, #rows .damage").toEqual([
        "one",
        expect.stringMatching(/line 3: unreadable line 4: .*parent/),
        "three",
        expect.stringMatching(/line 5: torn/),
      ]);
      expect(await texts(page, "#overview summary")).toContain("Damage 3 problems in the file");
    });

    it("keeps the signs of a pasted diff, and shows a long prompt's end on request", async () => {
      const page = await open([user("See:\n@@ -1 +1 @@\n- old\n+ new"), user(`${"log\n".repeat(30)}*end*`)]);
      await sees(page, ".hljs-deletion, .hljs-addition").toEqual(["- old", "+ new"]);
      await page.locator("em").evaluate((end) => scrollBy(0, end.getBoundingClientRect().top - 400));
      await inSight(page, "em").toBe(false);
      await page.getByText("Whole prompt").click();
      await page.locator("em").scrollIntoViewIfNeeded();
      await inSight(page, "em").toBe(true);
    });

    it("loses nothing of an unknown tool, role, block or entry", async () => {
      const page = await open([
        ...used("deploy", { region: "eu", count: 2 }, "live", { details: { took: "4s" } }),
        message("oracle", { omen: "owl" }),
        assistant([{ type: "hologram", depth: "3d" }]),
        { type: "from_the_future", year: 2999 },
      ]);
      await sees(page, "#rows summary").toEqual([
        "deploy eu, 2",
        "Message oracle",
        "Block hologram",
        "Entry from_the_future",
      ]);
      await unfoldAll(page);
      expect(await texts(page, "#rows dd, #rows pre")).toEqual(
        expect.arrayContaining(["eu", "2", "live", "4s", "owl", "3d", "2999"]),
      );
    });
  });

  it("keeps a harness's text out of the prompts, and opens a subagent's work under its call", async () => {
    const entries = chain([user("Count"), ...used("Write", { file_path: "n.txt", content: "3" }), assistant("Three")]);
    const [call, result] = used("Task", { description: "Counting" }, "3");
    const session = sessionOf(
      [
        { type: "custom_message", customType: CUSTOM_TYPES.injected, content: "<env>Linux</env>" },
        user("Delegate"),
        call,
        { type: "custom", customType: CUSTOM_TYPES.subagent, data: { toolCallId: "call", title: "Counter", entries } },
        result,
      ],
      { origin: { source: "claude-code" } },
    );
    const page = await open(session);
    await sees(page, "h1, #outline span, .user .prose").toEqual(["Delegate", "Delegate", "Delegate"]);
    await sees(page, "#rows summary").toEqual([
      "Added by the harness Linux",
      "Task Counting",
      "Subagent Counter 4 steps",
    ]);
    await page.click(".file");
    await sees(page, ".subagent :is(.role, .prose)").toEqual(["Task", "Count", "Subagent", "Three"]);
  });
});
