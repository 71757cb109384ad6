import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { jsonl, scratchDir } from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { AGENTS, openSession } from "../src/index.ts";
import { agentOf, expectedOutline, FORMATS, put, scripts, withCallNamed } from "./formats.ts";
import { load, outline } from "./transcripts.ts";

const SCRIPT = [{ prompt: "go" }, { calls: [{ id: "c1", command: "ls", output: "a.txt" }] }, { text: "ok" }];
const CONVERSATION = ["user: go", "assistant: [c1]", "c1: a.txt", "assistant: ok"];

const placesIn = (home) => ({ home, agentDir: join(home, "agent") });
const entriesOf = (session) => [...session.entries()];

async function using(address, use, options?) {
  const opened = await openSession(address, options);
  try {
    return use(opened);
  } finally {
    opened.close();
  }
}

/** A reader of a database that is in use takes its place in the shared index of the log. */
const filesIn = (home) =>
  readdirSync(home, { recursive: true })
    .filter((name) => statSync(join(home, name)).isFile() && !name.endsWith("-shm"))
    .map((name) => [name, readFileSync(join(home, name), "latin1")]);

it("has a format in this suite for every agent that has one of its own", () => {
  expect(AGENTS.map(({ name }) => name).sort()).toEqual(
    ["baton", "pi", ...new Set(Object.keys(FORMATS).map(agentOf))].sort(),
  );
});

describe.each(Object.entries(FORMATS))("%s", (name, format) => {
  const { write, store, id, path: place = "large.jsonl" } = format;
  const agent = agentOf(name);
  const adapter = AGENTS.find(({ name }) => name === agent);

  it("finds nothing where the agent never ran", async () => {
    expect(await adapter.discover(placesIn(scratchDir()))).toEqual({ sessions: [], problems: [] });
  });

  it("alone finds its session, opens it by key or by locator, and changes nothing", async () => {
    const home = scratchDir();
    const locator = store(home, write(SCRIPT));
    const before = filesIn(home);
    for (const other of AGENTS) {
      const { sessions, problems } = await other.discover(placesIn(home));
      expect([sessions.map((one) => one.locator), problems]).toEqual([other === adapter ? [locator] : [], []]);
    }
    for (const address of [{ agent, locator }, locator]) {
      await using(address, ({ session, source }) => {
        expect([source, session.header.id, session.header.cwd]).toEqual([agent, id, "/srv/app"]);
        expect(withCallNamed(outline(session))).toEqual(expectedOutline(format, "go", "ok"));
        expect([session.problems, session.notes]).toEqual([[], []]);
      });
    }
    expect(filesIn(home)).toEqual(before);
  });

  it("gives raw files that are the session again in another place", async () => {
    const [home, copy] = [scratchDir(), scratchDir()];
    const locator = store(home, write(SCRIPT));
    const paths = [];
    for (const file of await adapter.rawFiles(locator, placesIn(home))) {
      const chunks = [];
      for await (const chunk of file.read()) chunks.push(Buffer.from(chunk));
      expect(Buffer.concat(chunks).toString()).not.toContain("hunter2");
      paths.push(put(join(copy, file.name), Buffer.concat(chunks)));
    }
    const read = ({ session, source }) => [source, session.header.id, session.header.cwd, entriesOf(session)];
    expect(await using(paths[0], read)).toEqual(await using(locator, read));
  });

  it("reads the part of a large file that it does not keep like the part that it does", async () => {
    const filler = { prompt: "x".repeat(9 << 20) };
    const records = write([filler, ...SCRIPT]);
    const path = put(join(scratchDir(), place), jsonl(records));
    const small = await load(agent, write([{ prompt: "x" }, ...SCRIPT]), { path });
    await using(path, ({ session }) =>
      expect([...session.entries(session.nodes.slice(1))]).toEqual(entriesOf(small).slice(1)),
    );
  });
});

describe.each(["claude-code", "codex"])("a growing %s transcript", (agent) => {
  const { write } = FORMATS[agent];
  const comparable = (session) => entriesOf(session).map(({ parentId: _, ...entry }) => entry);

  /** Appends the pieces one by one. What was read step by step must equal a whole read each time. */
  async function follow(pieces) {
    const path = put(join(scratchDir(), "growing.jsonl"), "");
    const wholes = [];
    let settled = [];
    let bookmark: string | undefined;
    for (const piece of pieces) {
      appendFileSync(path, piece);
      const whole = await using(path, ({ session }) => [session.header, comparable(session)]);
      const take = ({ session, growth }) => {
        const entries = [...(growth?.whole === false ? settled : []), ...comparable(session)];
        expect([session.header, entries]).toEqual(whole);
        settled = entries.slice(0, entries.length - (growth?.unsettled ?? 0));
        bookmark = growth?.bookmark;
        wholes.push(growth?.whole ?? true);
      };
      await using(path, take, { since: { bookmark } });
    }
    return wholes;
  }

  it("is read from its last reply on", async () => {
    const lines = write([...SCRIPT, { prompt: "more" }, { text: "done" }]).map((record) => jsonl([record]));
    const first = write(SCRIPT).length;
    const wholes = await follow([lines.slice(0, first).join(""), ...lines.slice(first)]);
    expect(wholes).toEqual([true, ...lines.slice(first).map(() => false)]);
  });

  it("gives what a whole read gives, wherever the writes end and whatever is written again", async () => {
    const cuts = fc.array(fc.nat(), { minLength: 2, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(scripts, cuts, fc.nat(), async (script, cuts, repeated) => {
        const records = write(script);
        const bytes = Buffer.from(jsonl([...records, records[repeated % records.length]]));
        const start = bytes.indexOf("\n") + 1;
        const ends = [...new Set(cuts.map((cut) => start + (cut % (bytes.length - start))))].sort((a, b) => a - b);
        await follow([0, ...ends].map((from, at) => bytes.subarray(from, ends[at])));
      }),
      { numRuns: 25 },
    );
  });
});

describe("zstd", () => {
  const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
  /** One frame of one stored block. */
  function frame(text) {
    const block = Buffer.alloc(3);
    block.writeUIntLE((Buffer.byteLength(text) << 3) | 1, 0, 3);
    return Buffer.concat([hex("28b52ffd 00 58"), block, Buffer.from(text)]);
  }
  const frames = FORMATS.codex.write(SCRIPT).map((record) => frame(jsonl([record])));
  const bytes = Buffer.concat([hex("532a4d18 02000000 ffff"), ...frames]);

  it("is read to its last frame, on any Node", async () => {
    const path = put(join(scratchDir(), "a.jsonl.zst"), bytes);
    expect(await using(path, ({ session }) => outline(session))).toEqual(CONVERSATION);
  });

  it.each([1, 20, frames.at(-1).length - 2, frames.at(-1).length - 6])("is refused %i bytes short", async (missing) => {
    const path = put(join(scratchDir(), "a.jsonl.zst"), bytes.subarray(0, -missing));
    await expect(openSession(path)).rejects.toMatchObject({ code: "damaged-archive" });
  });
});
