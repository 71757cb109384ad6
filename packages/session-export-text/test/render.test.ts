import { parseSession } from "@baton/session-format";
import { assistant, bash, message, sessionText, text, toolCall, toolResult, user } from "@baton/test-support";
import { marked } from "marked";
import { describe, expect, it } from "vitest";
import { renderDump, renderMarkdown, renderText } from "../src/index.ts";

const render = (writer, bodies, options?) => [...writer(parseSession(sessionText(bodies)), options)].join("");

const compacted = [
  user("early question"),
  user("abandoned question"),
  { ...user("kept question"), parentId: "e1" },
  { type: "compaction", summary: "what went before", firstKeptEntryId: "e3", tokensBefore: 12345 },
  { type: "label", targetId: "e3", label: "good spot" },
];

describe("dump", () => {
  it("holds the setup and every kind of message", () => {
    const dump = render(renderDump, [
      message("system", {
        content: "Be brief.",
        toolsAdded: [{ name: "ls", description: "Lists", parameters: { a: 1 } }],
      }),
      { type: "thinking_level_change", thinkingLevel: "high" },
      user([text("look"), { type: "image", data: "QUJD", mimeType: "image/png" }]),
      message("developer", { content: "house rules" }),
      assistant([{ type: "thinking", thinking: "hmm" }, text("on it"), toolCall("c", "grep", { pattern: "x" })]),
      toolResult("c", "grep", "no match", { isError: true }),
      bash("make", "built", { exitCode: 2 }),
      message("pythonExecution", { code: "print(1)", output: "one" }),
      message("fileMention", { files: [{ path: "a.ts", content: "let a" }] }),
      message("hookMessage", { customType: "lint", content: "hooked" }),
      { type: "custom_message", customType: "memo", content: "remember", display: true },
      { type: "branch_summary", summary: "tried another way", fromId: "e1" },
      message("hologram", { frames: 3 }),
    ]);
    expect(dump).toMatchInlineSnapshot(`
      "## System prompt

      Be brief.

      ## Configuration

      Model: anthropic/test-model
      Thinking level: high

      ## Tool: ls

      Lists

      {
        "a": 1
      }

      ## User

      look

      [Image: image/png]

      ## Developer

      house rules

      ## Assistant

      <thinking>
      hmm
      </thinking>

      on it

      ## Tool call: grep

      {
        "pattern": "x"
      }

      ## Tool result: grep (error)

      no match

      ## Bash

      $ make

      built

      [Exit status 2]

      ## Python

      print(1)

      one

      ## File mention: a.ts

      let a

      ## Hook message: lint

      hooked

      ## Custom message: memo

      remember

      ## Branch summary

      tried another way

      ## Message: hologram

      {
        "role": "hologram",
        "frames": 3,
        "timestamp": 1772355600000
      }

      "
    `);
  });

  it("leaves out what the user kept from the model", () => {
    const hidden = [
      bash("cat .env", "private", { excludeFromContext: true }),
      message("pythonExecution", { code: "private", output: "", excludeFromContext: true }),
    ];
    expect(render(renderDump, [user("hi"), ...hidden])).not.toContain("private");
    expect(render(renderDump, [message("system", { content: "x" }), ...hidden])).toBe("");
  });

  it("shows the context, not the history", () => {
    const dump = render(renderDump, compacted);
    expect(dump).toContain(
      "## Compaction summary (12,345 tokens before)\n\nwhat went before\n\n## User\n\nkept question",
    );
    expect(dump).not.toMatch(/early|abandoned/);
  });

  it("prefers the live setup", () => {
    const live = {
      system: { systemPrompt: "live", tools: [] },
      model: { provider: "p", modelId: "m" },
      thinkingLevel: "low",
    };
    expect(render(renderDump, [assistant("a")], live)).toContain(
      "live\n\n## Configuration\n\nModel: p/m\nThinking level: low",
    );
  });
});

describe.each([renderText, renderMarkdown])("%o", (writer) => {
  it("holds the whole active branch and says what it leaves out", () => {
    const document = render(writer, compacted);
    expect(document).toMatch(
      /1 entry on other branches[\s\S]*early question[\s\S]*kept question[\s\S]*good spot[\s\S]*what went before/,
    );
    expect(document).not.toContain("abandoned");
  });

  it("marks the one call of two that has no result", () => {
    const calls = assistant([toolCall("c", "first"), toolCall("c", "second")]);
    const document = render(writer, [calls, toolResult("c", "first", "ok"), user("next")]);
    expect(document.match(/Interrupted/g)).toHaveLength(1);
    expect(document).toMatch(/Tool result: second\n\n.Interrupted/);
  });

  it("carries no control sequence", () => {
    const noisy = "a\x1b[31mb\x1b]52;c;AAAA\x07c\x9b2Jd\x08e";
    const document = render(writer, [user(noisy), toolResult("c", noisy, noisy), bash(noisy, noisy)]);
    expect(document.match(/abcde/g)).toHaveLength(6);
  });
});

describe("Markdown", () => {
  const html = (bodies) => marked.parse(render(renderMarkdown, bodies));

  it("keeps fences in output, and fences left open, from swallowing what follows", () => {
    const page = html([
      toolResult("c", "read", "```\n# not a heading\n````"),
      assistant("```js\ncut off"),
      user("after"),
    ]);
    expect(page).not.toContain("<h1>not");
    expect(page).toContain("<h2>User</h2>\n<p>after</p>");
  });

  it("shows HTML as typed, and leaves code alone", () => {
    const page = html([
      user("<img src=x> `<b>` \\<i>\n\n<script>1</script>\n```\n<u>\n```"),
      toolResult("c", "<img src=y>", "x"),
    ]);
    expect(page).not.toMatch(/<(img|script|i|b|u)\b/);
    expect(page).toContain("<code>&lt;b&gt;</code>");
    expect(page).toContain("<code>&lt;u&gt;\n</code>");
  });
});
