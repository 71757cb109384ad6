import { CUSTOM_TYPES, parseSession } from "@baton/session-format";
import { assistant, sessionText, text, toolCall, toolResult, user } from "@baton/test-support";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { marked } from "marked";
import { describe, expect, it } from "vitest";
import { containedMarkdown } from "../src/contained-markdown.ts";
import { renderDump, renderMarkdown } from "../src/index.ts";

const sessionOf = (bodies) => parseSession(sessionText(bodies));
const documentOf = (bodies, options?) => [...renderMarkdown(sessionOf(bodies), options)].join("");

// Two readers that share no code, both as trusting as they can be.
const markdownIt = Object.assign(new MarkdownIt({ html: true, linkify: true }), { validateLink: () => true });
const READERS = [(source) => marked.parse(source), (source) => markdownIt.render(source)];

const OWN_TAG =
  /<\/?(p|br|hr|em|strong|del|s|code|pre|ul|ol|li|blockquote|h\d|table|thead|tbody|tr|th|td|a|input)( (class|start|align|style|href|title|type|checked|disabled)="[^"]*")*>/g;

function expectHarmless(page, source) {
  expect(page.replace(OWN_TAG, ""), source).not.toContain("<");
  expect(page, source).not.toMatch(/href="javascript/i);
}

describe("a message's Markdown", () => {
  it.each([
    "No *risk* here:\n\n* a\n    * b\n\nx | y\n--|--\n1 | 2",
    "## Done\n\n```ts\nconst a: Array<string> = [];\n```\n\n1. **one** `<b>`\n2. [two](https://example.com/a)",
    "- [x] read [it](src/a.ts#L3)\n- [ ] test\n  - `a[0]`\n\n> quote `<i>`",
  ])("is unchanged when it is harmless: %j", (source) => {
    expect(containedMarkdown(source)).toBe(source);
  });

  it.each([
    "- ```\n  code\n  ```\n- next",
    "1. Step\n\n    ```ts\n    let a: Array<string>;\n    ```\n\n2. Then",
    "Text\n\n    indented <b>\n\n~~~\n```\n~~~",
    "> ```\n> open",
    "a `one\n<b>` two, and `` ` <i> ``",
    "| a | b |\n|:-|-:|\n| `<b> \\| c` | [x](https://example.com/a_(b)) |",
    "Title `<b>`\n===\n\nsee https://example.com/a?b=1&c=2, *or `[x]`* 3 < 4",
  ])("keeps its meaning: %j", (source) => {
    const shape = (markdown) => marked.parse(markdown).replace(/>\s+</g, "><");
    expect(shape(containedMarkdown(source))).toBe(shape(source));
  });

  it.each([
    "a `x\n` <img src=x> `y`",
    "| a | b |\n|-|-|\n| `x | <img src=x>` |",
    "http://example.com/`<img src=x>`",
    "![chart](https://example.com/c.png) ![local](c.png)",
    "[a](javascript:void(0)) <javascript:b> [c](&#106;avascript:d) [e]\n\n[e]: javascript:f",
  ])("has no HTML, image or script link: %j", (source) => {
    for (const read of READERS) expectHarmless(read(documentOf([assistant(source)])), source);
  });

  it("links to a remote image", () => {
    expect(containedMarkdown("![chart](https://example.com/c.png)")).toBe("[Image: chart](https://example.com/c.png)");
  });

  it("never changes how the next message renders, lets no HTML through, and loses no word", () => {
    const marks = [
      ...[
        "```",
        "~~~",
        "````",
        "`",
        "``",
        "\n",
        "\n",
        "\n\n",
        " ",
        "  ",
        "    ",
        "\t",
        "\\",
        "|",
        "\n|-|-|\n",
        "\n---\n",
      ],
      ...[
        "- ",
        "\n- ",
        "\n1. ",
        "\n2) ",
        "\n  ",
        "> ",
        "\n> ",
        "\n# ",
        "\n===\n",
        "*",
        "**",
        "_",
        "~",
        "~~",
        "[ ] ",
        "&",
      ],
      ...["<img src=x>", "<!--", "<pre>", "<script>", "<", ">", "[", "]", "![", "!", "](", ")", '"', "](javascript:x)"],
      ...["](http://a.test/)", "http://a.test/", "www.a.test", "a@b.test", "\n[ref]: http://a.test/\n", "[^1]: "],
    ];
    const next = user("[ref] and *so* `on`\n\n- item\n\n```\ncode\n```");
    const ending = (page) => page.slice(page.lastIndexOf("<h2>User</h2>"));
    const alone = READERS.map((read) => ending(read(documentOf([next]))));
    const pieces = fc.array(fc.constantFrom(...marks, ...Array(10).fill("word")), { maxLength: 24, size: "max" });
    const property = fc.property(pieces, fc.nat(3), (parts, place) => {
      const source = parts.map((part, at) => (part === "word" ? `w${at}x` : part)).join("");
      const blocks = [text(source), text(source), { type: "thinking", thinking: source }, toolCall("c", source)];
      const document = documentOf([user("Title"), assistant([blocks[place]]), next]);
      for (const word of source.match(/w\d+x/g) ?? []) expect(document).toContain(word);
      for (const [at, read] of READERS.entries()) {
        const page = read(document);
        expect(ending(page), document).toBe(alone[at]);
        expectHarmless(page, document);
      }
    });
    fc.assert(property, { numRuns: Number(process.env.BATON_TEST_MARKDOWN_RUNS ?? 1000) });
  }, 900_000);

  it.each([
    ["too long", "[a] b\n\n".repeat(20_000)],
    ["nested too deeply", `${"> - ".repeat(5000)}<b>`],
    ["full of open links", "[a](".repeat(20_000)],
    ["full of blanks", `<a${" ".repeat(90_000)}b`],
  ])("that is %s is a code block", (_, source) => {
    expect(containedMarkdown(source)).toBe(`\`\`\`\n${source}\n\`\`\``);
  });
});

describe("the Markdown document", () => {
  const used = (name, args, output, fields?) => [
    assistant([toolCall("c", name, args)]),
    toolResult("c", name, output, fields),
  ];

  it("can be of another branch, and says what it leaves out", () => {
    const document = documentOf([user("root"), user("left"), { ...user("right"), parentId: "e1" }], { leafId: "e2" });
    expect(document).toMatch(/Not shown:\*\* 1 entry on other branches[\s\S]*left/);
    expect(document).not.toContain("right");
  });

  it("tells what tools did, where a dump has what the model got", () => {
    const bodies = [
      { type: "custom_message", customType: CUSTOM_TYPES.injected, content: "<c/>", details: { command: "/clear" } },
      ...used("exec_command", { cmd: "make" }, "cc", { details: { process: "9" } }),
      ...used("write_stdin", { session_id: 9 }, "no rule", { isError: true, details: { process: "9", exitCode: 2 } }),
      ...used("bash", { command: "rm a" }, "Refused", { isError: true, details: { declined: true } }),
      ...used("bash", { command: "cat a.json" }, '{"raw": 1}'),
      ...used("write", { path: "a", content: "new" }, "ok", { details: { patch: "@@ -1 +1 @@\n-old\n+new" } }),
      ...used("mcp__bugs__get", { ids: [4] }, '[{"type":"text","text":"Bug\\nHangs"}]'),
      ...used("ExitPlanMode", { plan: "1. **Mend**" }, "Approved"),
      ...used("Task", { description: "Look" }, "**Found** it"),
    ];
    const document = documentOf(bodies);
    for (const part of [
      "## User command\n\n```\n/clear\n```",
      "*Left running*",
      "### Tool result: make (error)\n\n```\nno rule\n```\n\n*Ended with exit status 2*",
      "### Tool result: bash (declined)",
      '```\n{"raw": 1}\n```',
      "```diff\n@@ -1 +1 @@\n-old\n+new\n```",
      "```\nids:\n  - 4\n```",
      "```\nBug\nHangs\n```",
      "ExitPlanMode\n\n1. **Mend**\n",
      "Task\n\n**Found** it\n",
    ]) {
      expect(document).toContain(part);
    }
    expect([...renderDump(sessionOf(bodies))].join("")).toContain('[{"type":"text"');
  });
});
