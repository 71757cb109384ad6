import { readFileSync } from "node:fs";
import { parseSession } from "@baton/session-format";
import { assistant, corpusFiles, describeWith, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { marked } from "marked";
import { expect, it } from "vitest";
import { renderSummary } from "../src/index.ts";

const LIMIT = 65_536;
const summaryOf = (bodies) => renderSummary(parseSession(Buffer.from(sessionText(bodies))));
const ran = (id, name, args, output = "ok", fields = {}) => [
  assistant([toolCall(id, name, args)]),
  toolResult(id, name, output, fields),
];

it("tells the goal, the files, the commands and the outcome", () => {
  const summary = summaryOf([
    user("Make the parser strict"),
    ...ran("a", "edit", { path: "/srv/app/src/parse.js", oldText: "keep\nold", newText: "keep\nnew\nmore" }),
    ...ran("b", "write", { path: "refused.js", content: "x" }, "no", { isError: true }),
    ...ran("c", "bash", { command: "npm test" }),
    ...ran("d", "bash", { command: "npm test" }, "1 failed", { isError: true }),
    ...ran("e", "bash", { command: "git commit -m Strict" }, "[main 1a2b3c4] Strict"),
    assistant("Ask @someone about `@types/node`."),
  ]);
  expect(summary).toContain("### Goal\n\n> Make the parser strict");
  expect(summary).toContain("> Ask @\u2060someone about `@types/node`.");
  expect(summary).toContain("| `src/parse.js` | +2 −1 | 1 |");
  expect(summary).toContain("- `npm test` 2 times, **failed** the last time");
  expect(summary).toContain("- 1a2b3c4 Strict");
  expect(summary).not.toContain("refused.js");
});

it("fits a comment and keeps its own markup, whatever the session holds", () => {
  const hostile = (at) => `${at} </details><img src=x> @a [*|\``.repeat(40);
  const turns = Array.from({ length: 300 }, (_, at) => [
    user(hostile(at)),
    ...ran(`w${at}`, "write", { path: hostile(at), content: "x" }),
    ...ran(`b${at}`, "bash", { command: `git commit ${hostile(at)}` }, `[main 1a2b3c4] ${hostile(at)}`),
    assistant(hostile(at).repeat(9)),
  ]);
  const summary = summaryOf(turns.flat());
  expect(summary.length).toBeLessThanOrEqual(LIMIT);
  expect(summary).toContain("prompts left out");
  const html = marked.parse(summary);
  expect(html).not.toContain("<img");
  expect(html.match(/<\/details>/g)).toHaveLength(3);
});

describeWith("corpus", "real sessions", () => {
  it("fits the largest", () => {
    const path = corpusFiles("pi").find((file) => file.endsWith("v1-compacted.jsonl"));
    const summary = renderSummary(parseSession(readFileSync(path)));
    expect(summary.length).toBeLessThanOrEqual(LIMIT);
    expect(summary).not.toMatch(/prompts? left out/);
  });
});
