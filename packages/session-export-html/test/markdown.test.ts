import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, it } from "vitest";
import { renderMarkdown } from "../src/render/markdown.ts";
import { renderPrompt } from "../src/render/prompt.ts";

const context = { cwd: "" };
const render = (source) => `${renderMarkdown(source, context)}`.slice('<div class="prose">'.length, -"</div>".length);
const CHARACTERS = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const shown = (markup) =>
  `${markup}`
    .replace(/<[^>]*>/g, "")
    .replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => CHARACTERS[name])
    .trim();

describe("Markdown", () => {
  it.each([
    "*a* **b** ***c*** ~~d~~ __e f__ `<g> & h`",
    "line  \nbreak\nand \\* escape",
    "- a\n  - b\n\n3. c\n\n   d\n4. e",
    "> quote\nlazy\n> > inner\n\n---",
    "a < b && c > \"d\" 'e'",
  ])("is what marked makes of %j", (source) => {
    expect(render(source)).toBe(marked.parse(source, { breaks: true }));
  });

  it.each([
    ["a block of HTML", '<div onclick="a()">\n*b*\n</div>'],
    ["a comment", "<!-- note -->"],
    ["text inside a raw element", "see <code>a < b & c</code> and <script>1 < 2</script> <kbd>&lt;</kbd>"],
    ["an entity", "&lt;b&gt; &amp; &#106; &copy;"],
    ["a line like a link definition", "[error]: timeout"],
    ["the same definition twice", "[error]: first\n\n[error]: second"],
    ["a table that would lose a cell", "| cmd |\n|---|\n| ls | wc |"],
    ["a double-underscore name", "edit __init__.py"],
    ["ranges with a tilde", "3~5日か10~20日"],
    ["a generic type", "Vec<std::string>"],
    ["a link with an encoded scheme", "[a](&#106;avascript:b) [c](<java\tscript:d>) <vbscript:e>"],
  ])("shows as typed %s", (_, source) => {
    expect(shown(render(source)).replace(/\s/g, "")).toBe(source.replace(/\s/g, ""));
  });

  it("keeps a table with an escaped bar, task marks, and headings below the page's own", () => {
    expect(render("| cmd |\n|:-:|\n| ls \\| wc |")).toContain('<td align="center">ls | wc</td>');
    expect(shown(render("- [x] a\n- [ ] b"))).toBe("☑ a\n☐ b");
    expect(render("# A\n###### B")).toBe("<h3>A</h3><h6>B</h6>");
  });

  it("shows what follows a fence, unless it only names the language", () => {
    expect(shown(render("```ts\na\n```"))).toBe("a");
    expect(shown(render("```Error: no such file\n```"))).toBe("Error: no such file");
  });

  it("links references and bare addresses, and never one link inside another", () => {
    const targets = (source) => Array.from(render(source).matchAll(/href="([^"]*)"/g), (match) => match[1]);
    expect(targets("[a][1] www.example.com\n\n[1]: https://example.com/x")).toEqual([
      "https://example.com/x",
      "http://www.example.com",
    ]);
    expect(targets("[![build](https://example.com/b.svg)](https://example.com/ci)")).toEqual([
      "https://example.com/ci",
    ]);
  });

  it.each([
    ["[main.ts:9](src/main.ts#L9)", '<code title="src/main.ts#L9">main.ts:9</code>'],
    ["[`a.py`](/srv/a.py:12)", '<code title="/srv/a.py:12">a.py</code>'],
    ["[the *guide*](<my docs/use.md>)", "the <em>guide</em> (<code>my docs/use.md</code>)"],
    ["handlers[0](event)", "handlers[0](event)"],
  ])("shows the link to a file %s without its brackets", (source, markup) => {
    expect(render(source)).toBe(`<p>${markup}</p>\n`);
  });

  it("makes no element or attribute but its own, and loses no word", () => {
    const marks = [
      "<b>",
      "</b>",
      "<code>",
      "<a href=x>",
      "<!--",
      '"',
      "&",
      "*",
      "**",
      "_",
      "`",
      "~",
      "[",
      "]",
      "![",
      "](x)",
      "]: ",
      "|",
      "\\",
      "\n",
      "\n\n",
      "\n|-|\n",
      "\n> ",
      "\n- ",
      "\n# ",
      "\n    ",
      " ",
    ];
    const property = fc.property(
      fc.array(fc.constantFrom(...marks, "word", "word", "word"), { maxLength: 25, size: "max" }),
      (pieces) => {
        const source = pieces.map((piece, at) => (piece === "word" ? `w${at}x` : piece)).join("");
        const markup = render(source);
        const own =
          /<\/?(p|br|hr|em|strong|del|code|pre|div|ul|ol|li|blockquote|h[3-6]|table|thead|tbody|tr|th|td)( (class|tabindex|title)="[^"<>]+")?>/g;
        expect(markup.replace(own, "")).not.toMatch(/[<>]/);
        for (const word of source.match(/w\d+x/g) ?? []) expect(markup).toContain(word);
      },
    );
    fc.assert(property, { numRuns: 3000 });
  });

  it.each([
    ["too long", "**a** b\n\n".repeat(20_000)],
    ["quoted too deeply", `${"> ".repeat(5000)}a`],
    ["listed too deeply", `${"- ".repeat(5000)}a`],
    ["full of open emphasis", "*a _b ".repeat(12_000)],
    ["full of open links", "[a](".repeat(20_000)],
    ["full of open code", Array.from({ length: 400 }, (_, n) => `a${"`".repeat(n + 1)}`).join(" ")],
    ["full of blanks", `a${" ".repeat(90_000)}b`],
  ])("that is %s is plain text, and whole", (_, source) => {
    const markup = render(source);
    expect(markup).toMatch(/^<p class="plain">/);
    expect(shown(markup.replace(/<summary>.*?<\/summary>/g, ""))).toBe(source.trim());
  });

  it("is left out of a prompt that holds a stack trace", () => {
    const trace = "Error: *no*\n    at run (/srv/a.js:1:2)\n    at *main* (/srv/b.js:3:4)";
    expect(shown(renderPrompt(trace, context))).toBe(trace);
    expect(shown(renderPrompt("Meet *me*\n  at noon", context))).toContain("Meet me");
  });
});
