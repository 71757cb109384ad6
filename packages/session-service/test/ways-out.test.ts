import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { parseSession } from "@baton/session-format";
import {
  assistant,
  bash,
  chain,
  describeWith,
  header,
  jsonl,
  message,
  repoRoot,
  sessionText,
  startPostgres,
  text,
  toolCall,
  toolResult,
  user,
} from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  backUpSessions,
  exportSession,
  findStoredSecrets,
  handOff,
  listSessions,
  plannedPage,
  planShare,
  Recall,
  searchSessions,
  sendShare,
} from "../src/index.ts";
import { WAYS_OUT } from "../src/way-out/way-out.ts";
import { SENDERS, unpacked } from "./every-way-out.ts";
import { claudeTurns, scratchService } from "./scratch-service.ts";

const CANARIES = {
  key: `ghp_${"q7Rv2Xn9Lk4Tb8Wm3Zc6"}Hd1Jf5Gs0PyAeUoN`,
  // Nothing about it says password.
  password: "marigoldquayside",
  unseen: "okapizebravole",
  login: "quillfeatherjo",
  instructions: "wombatgazettezz",
};
const { key, password, unseen, login, instructions } = CANARIES;
const FOLDER = `/Users/${login}/work/app`;
const CODE = "export const retryDelay = (attempt) => Math.min(250 * 2 ** attempt, 8000);\n";
const REVEAL = `DB_HOST=db\nDB_PASSWORD=${password}\n`;
const kept = { excludeFromContext: true };
const STRUCTURE = /^(type|role|id|parentId|toolCallId|firstKeptEntryId|targetId|fromId|customType|stopReason|cwd)$/;

/** Every kind of entry, with what stays behind whole. */
const ENTRIES = [
  bash(`cat ${unseen} marker`, `${unseen} marker`, kept),
  message("system", { content: `marker ${instructions}`, sections: { project: `marker ${instructions}` } }),
  message("developer", { content: `marker ${instructions}` }),
  { type: "session_init", systemPrompt: `marker ${instructions}` },
  { type: "custom_message", customType: "baton.injected", content: `marker ${instructions}`, display: false },
  user("Begin"),
  assistant([{ type: "thinking", thinking: "Hm" }, text("So"), toolCall("c1", "bash", { command: "ls", why: ["x"] })]),
  toolResult("c1", "bash", "out", { details: { nested: { deep: "x" } } }),
  assistant([toolCall("c2", "todo", { todos: [{ content: "Step", status: "pending" }] })]),
  toolResult("c2", "todo", "ok"),
  bash("make", "done"),
  message("pythonExecution", { code: `${unseen} marker`, output: `${unseen} marker`, ...kept }),
  message("fileMention", { files: [{ path: "a.txt", content: "text" }] }),
  message("custom", { customType: "note", content: "shown", display: true }),
  { type: "custom_message", customType: "note", content: "shown", display: true, details: { x: "y" } },
  { type: "label", targetId: "e6", label: "start" },
  { type: "branch_summary", summary: "Tried", fromId: "e6" },
  {
    type: "compaction",
    summary: "So far",
    firstKeptEntryId: "e6",
    systemMessage: { role: "system", content: `marker ${instructions}` },
  },
  { type: "model_change", provider: "p", modelId: "m" },
  { type: "from_the_future", body: { note: "x" } },
  user([text("Go on")]),
  assistant("Failed", { errorMessage: "Error" }),
];

/** Adds the canaries to the strings that `chooses`, and a field of its own with them in its name. */
function planted(value, chooses, padding, field = "", isReply = false) {
  const canaries = `marker ${"-".repeat(padding)} ${password} ${key} ${FOLDER}/a.js`;
  if (typeof value === "string") {
    // No harness writes into a reply.
    const reminder = isReply ? "" : `<system-reminder>\nmarker ${instructions}\n</system-reminder>`;
    return STRUCTURE.test(field) || !chooses() ? value : `${value} ${canaries}\n${reminder}\nend`;
  }
  if (Array.isArray(value)) return value.map((item) => planted(item, chooses, padding, field, isReply));
  if (typeof value !== "object" || !value) return value;
  const fields = Object.entries(value).map(([name, item]) => [
    name,
    planted(item, chooses, padding, name, isReply || value.role === "assistant"),
  ]);
  return Object.fromEntries(field === "details" || field === "arguments" ? [...fields, [canaries, 1]] : fields);
}

/** The one place that says what the password is. */
const REVEALS = {
  "a !! command": { entries: [bash("cat .env", REVEAL, kept)] },
  "another branch": {
    entries: [
      { ...user(REVEAL), parentId: "e1" },
      { ...user("Back"), parentId: `e${ENTRIES.length}` },
    ],
  },
  "a hidden entry": { entries: [{ type: "custom", customType: "state", data: { env: REVEAL } }] },
  "the session that it was forked from": { entries: [], parentSession: "parent01" },
};

it("has a sender here for each way out, and no other code that sends", () => {
  expect(Object.keys(SENDERS).sort()).toEqual(Object.keys(WAYS_OUT).sort());
  const sources = ["apps/cli", "apps/web", "packages/session-service"].flatMap((name) =>
    readdirSync(join(repoRoot, name, "src"), { recursive: true, encoding: "utf8" })
      .filter((file) => /\.tsx?$/.test(file) && !file.includes("generated"))
      .map((file) => join(repoRoot, name, "src", file)),
  );
  const using = (pattern) =>
    sources
      .filter((path) => pattern.test(readFileSync(path, "utf8")))
      .map((path) => relative(repoRoot, path).replace(/^\w+\/|src\//g, ""));
  // Whoever adds to these lists adds a way out, and its sender above.
  const SINKS =
    /\b(sharePage|pushCopies|writeHandoff|render(Summary|Page|StaticPage|Markdown|Dump)|McpServer|selectShareable|Redactor|redactSession|textRedactor|fetch|WebSocket)\(|"node:(https?|net|dgram)"|"(pg|undici)"/;
  expect(using(SINKS).sort()).toEqual([
    "cli/mcp/serve.ts",
    // The user's own copy, as is render.ts.
    "session-service/export/dump-session.ts",
    "session-service/export/export-site.ts",
    "session-service/export/render.ts",
    "session-service/export/summary.ts",
    "session-service/hand-off.ts",
    "session-service/share/plan-share.ts",
    "session-service/team/plan-push.ts",
    "session-service/way-out/giveaway-note.ts",
    "session-service/way-out/way-out.ts",
    "web/client/api.ts",
    "web/server/start-server.ts",
  ]);
  expect(using(/\b(ways?Out|withMaskedSession|informedRedactor)\(/).sort()).toEqual([
    "session-service/doctor/diagnose.ts",
    "session-service/export/export-site.ts",
    "session-service/export/render.ts",
    "session-service/export/summary.ts",
    "session-service/hand-off.ts",
    "session-service/hooks/after-compaction.ts",
    "session-service/recall/recall.ts",
    "session-service/share/plan-share.ts",
    "session-service/team/plan-push.ts",
    "session-service/way-out/way-out.ts",
  ]);
});

const LOCAL_WAYS = Object.keys(SENDERS).filter((way) => way !== "team");

it("lets no canary out by any way, whichever field holds it", { timeout: 120_000 }, () => holdsCanaries(LOCAL_WAYS));

describeWith("initdb", "a team's database", () => {
  it("gets no canary either", { timeout: 120_000 }, async () => {
    const postgres = await startPostgres();
    await holdsCanaries(["team"], postgres).finally(postgres.stop);
  });
});

async function holdsCanaries(ways, postgres?) {
  const scenario = fc.record({
    choices: fc.array(fc.boolean(), { minLength: 1, maxLength: 7 }).map((some) => [true, ...some]),
    padding: fc.nat(90),
    reveal: fc.constantFrom(...Object.keys(REVEALS)),
    isNamed: fc.boolean(),
    options: fc.constantFrom({}, { all: true }, { last: 1 }, { maxTokens: 1500 }),
  });
  const everywhere = Object.keys(REVEALS).map((reveal, at) => [
    { choices: [true], padding: 48 + at, reveal, isNamed: at < 2, options: {} },
  ]);
  const property = fc.asyncProperty(scenario, async ({ choices, padding, reveal, isNamed, options }) => {
    const box = { ...scratchService(), postgres };
    let count = 0;
    const plant = (value) => planted(value, () => choices[count++ % choices.length], padding);
    const { entries, parentSession } = REVEALS[reveal];
    const subagent = { toolCallId: "c1", ...plant({ title: "Look", entries: chain(ENTRIES) }) };
    const edit = [
      user(plant("Write it")),
      assistant([toolCall("w", "write", { path: "retry.js", content: CODE })]),
      toolResult("w", "write", "ok"),
    ];
    const bodies = [
      ...plant(ENTRIES),
      ...entries,
      { type: "custom", customType: "baton.subagent", data: subagent },
      ...edit,
    ];
    const about = plant({ gitBranches: ["main"], note: "x", ...(isNamed && { title: "Name" }) });
    const stored = jsonl([header({ id: "abc12345", cwd: FOLDER, parentSession, ...about }), ...chain(bodies)]);
    const path = box.write(".xcsh/agent/sessions/p/s.jsonl", stored);
    box.write(
      ".xcsh/agent/sessions/p/parent.jsonl",
      sessionText([user("Before"), bash("cat .env", REVEAL, kept)], { id: "parent01" }),
    );
    box.write("project/retry.js", CODE);
    const system = { systemPrompt: `marker ${instructions}`, publicPrompt: `marker ${key}`, tools: [] };
    const live = isNamed ? { session: parseSession(Buffer.from(stored)), path, system } : undefined;
    const queries = ["marker", "begin", "name", "--", ...Object.values(CANARIES).map((canary) => `marker ${canary}`)];

    for (const way of ways) {
      const send = SENDERS[way];
      const extra = { share: { live }, team: { folder: FOLDER }, mcp: { queries, file: "retry.js", quoted: password } }[
        way
      ];
      // A search names the words of its own query that it did not find.
      const sent = (await send(box, "abc12345", { ...options, ...extra })).replace(/"missingWords":\[[^\]]*\]/g, "");
      expect(sent, way).toContain(way === "hook" ? "retry.js" : "Write it");
      for (const [name, canary] of Object.entries(CANARIES)) {
        // The next agent has to work in those very folders.
        if (["handoff", "hook"].includes(way) && name === "login") continue;
        for (const half of [canary.slice(0, 7), canary.slice(-7)]) {
          const at = sent.indexOf(half);
          expect(at === -1 ? "" : sent.slice(Math.max(at - 200, 0), at + 50), `${name} by ${way}`).toBe("");
        }
      }
    }
  });
  await fc.assert(property, { numRuns: 14, examples: everywhere, endOnFailure: true });
}

const stored = (bodies, fields = {}) => {
  const box = scratchService();
  const path = box.write(
    ".xcsh/agent/sessions/p/s.jsonl",
    sessionText(bodies, { id: "abc12345", cwd: box.cwd, ...fields }),
  );
  return { ...box, path };
};

describe("MCP", () => {
  it("finds nothing in !! output or in text taken back, which the user's own search does find", async () => {
    const takenBack = { type: "context_edit", targetId: "e3", replacement: null };
    const { service, path } = stored([bash("cat notes", unseen, kept), user("Hello"), user("pelican")]);
    const recall = new Recall(service);
    expect(await recall.search("pelican")).toMatchObject({ total: 1 });
    appendFileSync(path, jsonl([{ ...takenBack, id: "e4", parentId: "e3", timestamp: "" }]));
    for (const word of [unseen, "pelican"]) {
      expect(await recall.search(word)).toEqual({ sessions: [], total: 0 });
      expect((await searchSessions(service, word)).total).toBe(1);
    }
  });

  it("finds a path by the home folder that its answer hides", async () => {
    const { service } = stored([user(`Look at ${FOLDER}/a.js`)], { cwd: FOLDER });
    const { sessions } = await new Recall(service, { all: true }).search(`${FOLDER}/a.js`);
    expect(sessions).toMatchObject([{ hits: [{ snippet: "Look at ~/work/app/a.js" }] }]);
  });

  it("does not mask one session with another's password", async () => {
    const box = stored([user("Set up"), bash("cat .env", REVEAL)]);
    box.claude("c1", [`Fix the ${password} page`]);
    const { sessions } = await new Recall(box.service).search(`${password} page`);
    expect(sessions[0]).toMatchObject({ id: "c1", title: `Fix the ${password} page` });
  });

  it("masks a short password that only its field's name tells", async () => {
    const { service } = stored([user("Log in"), assistant([toolCall("c", "login", { password: "k9 x!" })])]);
    expect(await new Recall(service).search("k9")).toEqual({ sessions: [], total: 0 });
  });

  it("masks a title and a snippet with what is appended later, and forgets what the file no longer says", async () => {
    const box = scratchService();
    // Large enough for only its end to be read again.
    const first = [`Log in with ${password}`, "-".repeat(3 << 20)];
    const path = box.claude("c1", first);
    const recall = new Recall(box.service);
    const shown = async () =>
      (await recall.search("log")).sessions.flatMap(({ title, hits }) => [title, hits[0].snippet]);
    await recall.prepare();
    expect(await shown()).toEqual([first[0], first[0]]);
    appendFileSync(path, claudeTurns("c1", box.cwd, [REVEAL, "Noted"], 2));
    expect(await shown()).toEqual(Array(2).fill("Log in with [REDACTED:password]"));
    box.claude("c1", first);
    expect(await shown()).toEqual([first[0], first[0]]);
    box.write(".xcsh/agent/baton/settings.json", JSON.stringify({ secretPatterns: ["marigold\\w+"] }));
    expect(await shown()).toEqual(Array(2).fill("Log in with [REDACTED:custom-pattern]"));
  });
});

describe("a hand-off", () => {
  const random = "Zk3vQ9xTm2Lp8RwYb5Nc7HdJ";
  const bodies = [
    user(`Use ${key} and ${password} on fixture ${random}`),
    bash("cat .env", REVEAL, kept),
    assistant("ok"),
  ];

  it("masks likely secrets, says how to get them, and leaves what only looks random", async () => {
    const sent = await SENDERS.handoff(stored(bodies), "abc12345");
    expect(sent).toContain(`Use [REDACTED:github-token] and [REDACTED:password] on fixture ${random}`);
    expect(sent).toContain("read the value again from its file");
  });

  it("keeps the tags that a user or a model wrote, and no text that was taken back", async () => {
    const [prompt, code] = [
      "Add <use-hook>a</use-hook> and <INSTRUCTIONS>b</INSTRUCTIONS>",
      "<system-reminder>c</system-reminder>",
    ];
    const box = stored([
      user(`Greet ${unseen}`),
      { type: "context_edit", targetId: "e1", replacement: { content: "Greet" } },
      user(`# AGENTS.md instructions for /a\n\n<INSTRUCTIONS>\n${instructions}\n</INSTRUCTIONS>\n${prompt}`),
      assistant([toolCall("w", "write", { path: "a.html", content: code })]),
      toolResult("w", "write", "ok"),
    ]);
    const sent = await SENDERS.handoff(box, "abc12345");
    expect([prompt, code, unseen, instructions].filter((part) => sent.includes(part))).toEqual([prompt, code]);
  });

  it("keeps them if asked, and a share of that copy still masks as much as one of its source", async () => {
    const box = stored(bodies);
    const { id, path, hasMasks } = await handOff(box.service, "abc12345", { to: "claude-code", redact: false });
    expect([hasMasks, readFileSync(path, "utf8")]).toEqual([false, expect.stringContaining(`${key} and ${password}`)]);
    const again = await handOff(box.service, id, { to: "codex", redact: false });
    for (const copy of [id, again.id]) expect(await SENDERS.share(box, copy)).toContain("and [REDACTED:password] on");
  });
});

describe("a share", () => {
  it.each(["share", "summary"])("of the last turn tells nothing of the earlier ones, as a %s", async (way) => {
    const early = [user(`About ${unseen}`), assistant("Yes"), user("Now this")];
    const looksBack = [
      { type: "compaction", summary: `We did ${unseen}`, firstKeptEntryId: "e3" },
      { type: "session_info", name: `On ${unseen}` },
    ];
    const box = stored([...early, ...looksBack, assistant("Done")], { title: unseen, gitBranches: [unseen] });
    const sent = await SENDERS[way](box, "abc12345", { last: 1 });
    expect([sent.includes("Now this"), sent.includes("Done"), sent.includes(unseen)]).toEqual([true, true, false]);
  });

  it("of the last turn drops a name that was given on another branch", async () => {
    const box = stored([user("Early"), { type: "session_info", name: unseen }, { ...user("Anew"), parentId: null }]);
    expect(await SENDERS.share(box, "abc12345", { last: 1 })).not.toContain(unseen);
  });

  it("sends the very bytes of its plan, and only to the place that the plan names", async () => {
    const box = stored([user("Approved"), assistant("ok")]);
    await SENDERS.share(box, "abc12345");
    const plan = await planShare(box.service, "abc12345");
    writeFileSync(box.path, readFileSync(box.path, "utf8").replace("Approved", "Changed!"));
    await sendShare(box.service, plan);
    const sent = readFileSync(join(box.home, "sent.html"));
    expect([sent.equals(plannedPage(plan)), await unpacked(sent)]).toEqual([true, expect.stringContaining("Approved")]);
    await expect(sendShare(box.service, { ...plan })).rejects.toMatchObject({ code: "bad-options" });
    box.write(".xcsh/agent/share.ts", "export default () => {}");
    await expect(sendShare(box.service, plan)).rejects.toMatchObject({ code: "plan-outdated" });
  });

  it("hides the login in another machine's paths, and leaves a project's own folders", async () => {
    const paths = `at /home/${login}/a.js, C:\\Users\\${login}\\b and src/home/settings/c`;
    expect(await SENDERS.summary(stored([user(paths)]), "abc12345")).not.toContain(login);
    expect(await SENDERS.share(stored([user(paths)]), "abc12345")).toContain("src/home/settings/c");
  });
});

it.each([
  ['{"secretPattern": ["ACME-[0-9]+"]}', /Unknown key "secretPattern"/],
  ['{"secretPatterns": ["/ACME-[0-9]+/"]}', /pattern 1 has slashes.*\nSee secretPatterns/],
  ['{"secretPatterns": ["x", "/acme/i"]}', /pattern 2 has slashes/],
  [String.raw`{"secretPatterns": ["\bACME"]}`, /holds a backspace.*\nSee secretPatterns/],
  [String.raw`{"secretPatterns": ["\\AACME"]}`, /has an escape/],
  ['{"secretPatterns": ["ACME-[[:digit:]]+"]}', /POSIX class/],
  ['{"secretPatterns": ["ACME"], "secretPatterns": []}', /"secretPatterns" is in .* twice/],
  ['{"secretPatterns": "ACME"}', /secretPatterns has the wrong type/],
  ['{"secretPatterns": [],}', /Cannot read/],
])("stops all that masks or backs up for the settings %s", async (settings, message) => {
  const box = stored([user("ACME-1234"), assistant("ok")]);
  box.write(".xcsh/agent/baton/settings.json", settings);
  const { service } = box;
  const others = [backUpSessions, findStoredSecrets, () => exportSession(service, "abc12345", { redact: true })];
  for (const way of LOCAL_WAYS) await expect(SENDERS[way](box, "abc12345")).rejects.toThrow(message);
  for (const run of others) await expect(run(service)).rejects.toThrow(message);
  expect(await listSessions(service)).toHaveLength(1);
});

it("takes the patterns that mean what they say", async () => {
  const box = stored([user(String.raw`ACME-1234 in C:\Acme\x7 for Zoë-77 at /srv/k9/`)]);
  const secretPatterns = [String.raw`\bACME-\d+`, String.raw`\\Acme\\\w+`, String.raw`\p{L}+-77`, "[/]srv/k9/"];
  box.write(".xcsh/agent/baton/settings.json", JSON.stringify({ secretPatterns }));
  const mask = "[REDACTED:custom-pattern]";
  expect(await SENDERS.share(box, "abc12345")).toContain(`${mask} in C:${mask} for ${mask} at ${mask}`);
});
