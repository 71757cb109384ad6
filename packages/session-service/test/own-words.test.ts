import { readFileSync } from "node:fs";
import { CUSTOM_TYPES, parseSession, type ToolMeaning } from "@baton/session-format";
import { assistant, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { blameLines, exportSession, handOff } from "../src/index.ts";
import { scratchService } from "./scratch-service.ts";

// All that a made-up agent declares. Its reader puts a row on each call.
const TOOLS: Record<string, ToolMeaning> = {
  spawn: { kind: "shell", command: "line", folder: "inside" },
  peek: { kind: "read", path: "doc", firstLine: "from" },
  pour: { kind: "write", path: "doc", content: "body" },
  swap: { kind: "edit", path: "doc", edits: "pairs", oldText: "was", newText: "now" },
  hunt: { kind: "grep", pattern: "needle" },
  agenda: { kind: "plan", todos: "rows", step: "label", status: "phase", completed: "shipped" },
  consult: { kind: "report" },
};

const RATE = "export const rate = (zone) => tariffs.lookup(zone, 'standard')";
const SURCHARGE = "export const surcharge = (parcel) => parcel.weight * fuelIndex";
const SECRET = "k3Jx9vQ2mT7wZp4R";
const harness = (content, details) => ({
  type: "custom_message",
  customType: CUSTOM_TYPES.injected,
  content,
  display: true,
  details,
});
const use = (name, args, output = "ok") => [
  assistant([{ ...toolCall(name, name, args), meaning: TOOLS[name] }]),
  toolResult(name, name, output),
];
const WORK = [
  harness("[[house rules]] Never push."),
  user("Price the parcels"),
  harness("[[pinned]] zones.csv", { isWork: true }),
  ...use("pour", { doc: "rate.js", body: `${RATE}\n// more\n` }),
  ...use("swap", { doc: "rate.js", pairs: [{ was: "// more", now: SURCHARGE }] }),
  ...use("spawn", { line: "echo priced > notes.md", inside: "docs" }),
  ...use("peek", { doc: "secrets/db_password", from: 1 }, SECRET),
  ...use("hunt", { needle: "tariffs" }),
  ...use("consult", { topic: "zones" }, "There are **four** zones."),
  ...use("agenda", { rows: [{ label: "Price", phase: "shipped" }, { label: "Test" }] }),
  assistant("Priced."),
];

function quill() {
  const stored = () => sessionText(WORK, { id: "q1", cwd: box.cwd });
  const adapter = {
    name: "quill",
    version: 1,
    discover: () => ({ sessions: [{ locator: "row:1", stamp: "1", size: 1, modified: new Date() }], problems: [] }),
    open: async (path) => ({
      path,
      session: parseSession(stored()),
      storedVersion: 3,
      source: "quill",
      compressed: false,
      close() {},
    }),
    rawFiles: () => [],
  };
  const box = scratchService({ adapters: [adapter] });
  const exported = async (options) =>
    readFileSync((await exportSession(box.service, "q1", { out: "out", ...options })).path, "utf8");
  return { ...box, exported };
}

it("draws a made-up agent's calls on the page, and lists the files that they changed", async () => {
  const page = await quill().exported({ format: "html", static: true });
  const views = Array.from(page.matchAll(/class="[^"]*\btool (\w+) done/g), ([, view]) => view);
  expect(views).toEqual(["edit", "edit", "shell", "read", "other", "other", "plan"]);
  const files = /<section class="files">.*?<\/section>/s.exec(page)[0].replace(/<[^>]*>/g, "");
  expect(files).toMatch(/^2 files changedrate\.js2 edits.*docs\/notes\.md$/s);
  expect(page).toContain("1 of 2 done");
  expect(page).toContain("<strong>four</strong>");
});

it("sums them up", async () => {
  const summary = await quill().exported({ format: "md", summary: true });
  expect(summary).toContain("| `rate.js` | +3 −1 | 2 |");
  expect(summary).toContain("echo priced > notes.md");
});

it("masks what one of them read from a secret's file", async () => {
  const shared = await quill().exported({ format: "jsonl", redact: true });
  expect(shared).not.toContain(SECRET);
  expect(shared).toContain(JSON.stringify(TOOLS.swap));
});

it("blames lines on them", async () => {
  const { service, write } = quill();
  write("project/rate.js", `${RATE}\n${SURCHARGE}\n`);
  const [{ id, edits }] = (await blameLines(service, { file: "rate.js" })).rows;
  expect([id, edits.flatMap(({ ranges }) => ranges).sort()]).toEqual([
    "q1",
    [
      [1, 1],
      [2, 2],
    ],
  ]);
});

it("hands them off as the target's own tools", async () => {
  const { service, cwd } = quill();
  const written = readFileSync((await handOff(service, "q1", { to: "claude-code" })).path, "utf8");
  const blocks = written
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).message?.content ?? []);
  expect(blocks.filter(({ type }) => type === "tool_use").map(({ name, input }) => [name, input])).toMatchObject([
    ["Write", { file_path: `${cwd}/rate.js`, content: `${RATE}\n// more\n` }],
    ["Edit", { file_path: `${cwd}/rate.js`, old_string: "// more", new_string: SURCHARGE }],
    ["Bash", { command: `cd ${cwd}/docs && echo priced > notes.md` }],
    ["Read", { file_path: `${cwd}/secrets/db_password`, offset: 1 }],
    ["Bash", { command: "rg -e tariffs ." }],
    [
      "TodoWrite",
      {
        todos: [
          { content: "Price", status: "completed" },
          { content: "Test", status: "pending" },
        ],
      },
    ],
  ]);
  expect(written.match(/\[\[[\w ]+\]\]/g)).toEqual(["[[pinned]]"]);
  expect(written).toContain(`${cwd}/docs/notes.md`);
});
