import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { assistant, sessionText, user } from "@baton/test-support";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, it } from "vitest";
import { afterTurn, backupOf, briefAfterCompaction, planSetup } from "../src/index.ts";
import { added, removed } from "../src/setup/edits.ts";
import { filesUnder } from "./every-way-out.ts";
import { scratchService } from "./scratch-service.ts";

const read = (path) => readFileSync(path, "utf8");
const HOOK = {
  kind: "json",
  at: ["hooks", "Stop"],
  value: { hooks: [{ command: "sh baton/from-agents.sh" }] },
  isItem: true,
};
const SERVER = { kind: "json", at: ["servers", "baton"], value: { args: ["baton/from-agents.sh"] } };
const TABLE = { kind: "toml", at: ["servers", "baton"], value: { args: ["baton/from-agents.sh"] } };

function machine() {
  const box = scratchService();
  const setup = async (agents, options) =>
    (await planSetup(box.service, { agents, program: ["node", "b.js"], ...options })).apply();
  const files = () => Object.fromEntries(filesUnder(box.home).map((path) => [path, read(path)]));
  return { ...box, setup, files };
}

describe("an entry", () => {
  it("goes into JSON of any layout, and comes out without a trace", () => {
    const gap = fc.constantFrom("", " ", "\n", "\n\t", "\r\n    ", " /* , } */ ", " // note, ]\n  ");
    const list = (open, close, items) =>
      fc.tuple(items, fc.infiniteStream(gap), fc.boolean()).map(([all, gaps, isTrailing]) => {
        const spaced = all.map((item) => gaps.next().value + item + gaps.next().value);
        return open + spaced.join(",") + (isTrailing && all.length ? "," : "") + gaps.next().value + close;
      });
    const object = (members) =>
      list(
        "{",
        "}",
        fc
          .record(members, { requiredKeys: [] })
          .map((all) => Object.entries(all).map(([key, value]) => `"${key}": ${value}`)),
      );
    const hooks = object({ Start: fc.constant("[]"), Stop: list("[", "]", fc.subarray(['{"a": "//"}', "2"])) });
    const settings = object({ theme: fc.constant('"é"'), hooks, servers: object({ mine: fc.constant("{}") }) });
    const file = fc.oneof(fc.constantFrom(undefined, "", "\n"), {
      weight: 20,
      arbitrary: fc.tuple(fc.constantFrom("", "\ufeff", "// top\n"), settings, gap).map((all) => all.join("")),
    });
    const property = (original) => {
      const first = added(original, HOOK);
      const second = added(first.text, SERVER);
      const [before, after] = [original ?? "", second.text].map((text) => parse(text.replace("\ufeff", "")) ?? {});
      expect(after).toEqual({
        ...before,
        hooks: { ...before.hooks, Stop: [...(before.hooks?.Stop ?? []), HOOK.value] },
        servers: { ...before.servers, baton: SERVER.value },
      });
      expect(removed(removed(second.text, SERVER, second.before), HOOK, first.before)).toBe(original);
    };
    fc.assert(fc.property(file, property), { numRuns: 600 });
  });

  it.each([undefined, "", "a = 1", "# mine\r\na = 1\r\n", '[servers.mine]\nargs = [\n  ["x"]\n]\n\n# end\n'])(
    "goes into the TOML %j, and comes out",
    (original) => {
      const { text, before } = added(original, TABLE);
      expect(text).toMatch(/^\[servers\.baton\]\r?\nargs = /m);
      expect(removed(text, TABLE, before)).toBe(original);
    },
  );

  it("comes out of files that the agent and the user have added to", () => {
    const toml = added("a = 1\n", TABLE);
    const grown = `${toml.text}\n[servers.baton.tools]\nask = false\n\n# Mine\n[trust]\nok = true\n`;
    expect(removed(grown, TABLE, toml.before)).toBe("a = 1\n\n# Mine\n[trust]\nok = true\n");
    const json = added("{}", HOOK);
    const rewritten = JSON.parse(json.text);
    rewritten.hooks.Stop[0].hooks.push({ command: "say done" });
    expect(removed(JSON.stringify(rewritten), HOOK, json.before)).toBe(
      '{"hooks":{"Stop":[{"hooks":[{"command":"say done"}]}]}}',
    );
  });
});

describe("setup", () => {
  const AGENTS = ["claude-code", "codex", "gemini", "opencode"];

  it("changes nothing the second time, and gives every file back", async () => {
    const { setup, files, write, home } = machine();
    write(".claude/settings.json", '{\n\t"hooks": {},\n\t"permissions": { "allow": ["mcp__baton"] }\n}');
    write(".codex/config.toml", '# Mine\nmodel = "o"\n');
    const before = files();
    expect((await setup(AGENTS)).problems).toEqual([]);
    const once = files();
    expect([(await setup(AGENTS)).changes, files()]).toEqual([[], once]);
    await setup(["codex"], { remove: true });
    expect(existsSync(join(home, ".xcsh/agent/baton/from-agents.sh"))).toBe(true);
    await setup([], { remove: true });
    expect([files(), existsSync(join(home, ".claude/skills")), existsSync(join(home, ".gemini"))]).toEqual([
      before,
      false,
      false,
    ]);
  });

  it("keeps a link and a mode, and knows its own entries with its record gone", async () => {
    const { setup, write, home } = machine();
    const target = write("dotfiles/claude.json", '{ "theme": "dark" }\n');
    chmodSync(target, 0o664);
    mkdirSync(join(home, ".claude"));
    const link = join(home, ".claude/settings.json");
    symlinkSync("../dotfiles/claude.json", link);
    await setup(["claude-code"]);
    expect([
      lstatSync(link).isSymbolicLink(),
      statSync(target).mode & 0o777,
      read(target).includes("from-agents.sh"),
    ]).toEqual([true, 0o664, true]);
    rmSync(join(home, ".xcsh"), { recursive: true });
    await setup([], { remove: true });
    expect(read(target)).toBe('{ "theme": "dark" }\n');
  });

  it.each([
    ['{"env": {"KEY": "hush"},\n "hooks": }', "not valid JSON (ValueExpected in line 2)"],
    ['{"hooks": []}', "its hooks is no object"],
    [Buffer.from("\ufeff{}", "utf16le"), "not UTF-8"],
    ["{}", "read-only", 0o444],
  ])("names %j, leaves it alone, and does the rest", async (content, cause, mode = 0o600) => {
    const { setup, write, home } = machine();
    const path = write(".claude/settings.json", content);
    chmodSync(path, mode);
    const { problems, agents } = await setup(["claude-code", "codex"]);
    expect(problems).toMatchObject([{ place: path, cause: expect.stringContaining(cause) }]);
    expect([readFileSync(path), agents[0].gets]).toEqual([Buffer.from(content), []]);
    expect(read(join(home, ".codex/config.toml"))).toContain("mcp_servers.baton");
  });

  it("gives another server of that name no leave to run, and takes no hook of the user's for its own", async () => {
    const { setup, write } = machine();
    write(".claude.json", '{"mcpServers": {"baton": {"command": "/opt/baton/run.sh"}}}');
    const settings = write(
      ".claude/settings.json",
      '{"hooks": {"Stop": [{"hooks": [{"command": "~/src/baton/run.sh"}]}]}}',
    );
    const before = read(settings);
    const [{ gets, lacks }] = (await setup(["claude-code"])).agents;
    expect([gets, Object.keys(lacks), read(settings).includes("mcp__baton")]).toEqual([
      ["brief", "backup"],
      ["recall"],
      false,
    ]);
    await setup([], { remove: true });
    expect(read(settings)).toBe(before);
  });

  it("leaves what another agent shares, through a link and with its record gone", async () => {
    const { setup, write, home } = machine();
    for (const folder of [".claude", ".agents"]) {
      write(`${folder}/.keep`, "");
      symlinkSync(dirname(write("dotfiles/skills/.keep", "")), join(home, folder, "skills"));
    }
    await setup(["claude-code", "codex"]);
    rmSync(join(home, ".xcsh/agent/baton/setup.json"));
    await setup(["codex"], { remove: true });
    expect((await setup(["claude-code"])).changes).toEqual([]);
    expect(read(join(home, ".claude/settings.json"))).not.toContain(home);
  });

  it("brings up to date what an earlier version wrote, and keeps an option that the user gave", async () => {
    const { setup, write, home } = machine();
    await setup(["claude-code"]);
    const change = (name, from, to) => write(name, read(join(home, name)).replace(from, to));
    for (const name of [".claude/settings.json", ".xcsh/agent/baton/setup.json"])
      change(name, '"timeout": 30', '"timeout": 9');
    const server = change(".claude.json", '"mcp"', '"mcp", "--all"');
    const { changes } = await setup(["claude-code"]);
    expect([changes.flatMap(({ entries }) => entries.map(({ at }) => at)), read(server).includes("--all")]).toEqual([
      [["hooks", "SessionStart"]],
      true,
    ]);
  });

  it("leaves the user's own server and skill of that name", async () => {
    const { setup, write } = machine();
    const own = [
      write(".claude.json", '{"mcpServers": {"baton": {"command": "baton", "args": ["mcp"]}}}'),
      write(".claude/skills/baton/SKILL.md", "Mine"),
    ];
    const before = own.map(read);
    expect((await setup(["claude-code"])).kept.map(({ path }) => path)).toEqual(own);
    await setup([], { remove: true });
    expect(own.map(read)).toEqual(before);
  });
});

describe("the brief after a compaction", () => {
  const compacted = (summary) => ({ type: "compaction", summary, firstKeptEntryId: "none" });
  const briefOf = (bodies) => {
    const { service, write, cwd } = scratchService();
    return briefAfterCompaction(service, write("s.jsonl", sessionText(bodies, { cwd })));
  };
  const said = (...texts) => texts.flatMap((text) => [user(text), assistant("Done.")]);

  it("has what the summary dropped, under the later rule that replaces it", async () => {
    const bodies = said("Always install with yarn", "Write the parser for invoices", "From now on use pnpm, not yarn");
    const brief = await briefOf([
      ...bodies,
      compacted("Write the parser for invoices. From now on use pnpm, not yarn"),
    ]);
    expect(brief).toMatch(/use pnpm, not yarn.*Always install with yarn/s);
    expect(brief).not.toContain("invoices");
    expect(await briefOf([...said("Write the parser"), compacted("Write the parser")])).toBeUndefined();
  });

  it("gives no rule without a later word on its subject, however much lies between", async () => {
    const lifted = "Go ahead and change the schema.";
    expect(await briefOf([...said("Never touch the schema.", lifted), compacted(lifted)])).toMatch(
      /change the schema.*Never touch/s,
    );
    const requests = Array.from(
      { length: 60 },
      (_, at) => `Next add the page for ${at} ${"with its table ".repeat(9)}`,
    );
    const bodies = said(
      "Always use npm. Never push to main.",
      "We switched to pnpm.",
      "Pushing to main is fine now.",
      ...requests,
    );
    expect(await briefOf([...bodies, compacted("-")])).toMatch(/main is fine now.*pnpm.*Always use npm/s);
  });

  it("takes nothing as kept while the compaction is not written yet", async () => {
    expect(await briefOf([...said("Write a parser"), compacted("-"), ...said("Never touch vendor")])).toContain(
      "Never touch vendor",
    );
    const earlier = { type: "custom_message", customType: "baton.injected", content: "<baton-brief>\nWrite a parser" };
    expect(await briefOf([...said("Write a parser"), compacted("-"), earlier])).toContain("Write a parser");
  });

  it("stays within 6,000 characters, and keeps the rules", async () => {
    const requests = Array.from(
      { length: 200 },
      (_, at) => `Next add the page for ${at} ${"with its table ".repeat(20)}`,
    );
    const brief = await briefOf([...said("Build a shop", "Never touch vendor", ...requests), compacted("-")]);
    expect([brief.length > 3000, brief.length <= 6000, brief.includes("Never touch vendor")]).toEqual([
      true,
      true,
      true,
    ]);
  });
});

it("backs up every turn of agents that finish together", async () => {
  const { service, claude } = scratchService();
  const ids = ["aaaa1111", "bbbb2222", "cccc3333", "dddd4444"];
  await Promise.all(
    ids.map(async (id, at) => {
      await new Promise((resolve) => setTimeout(resolve, at * 15));
      claude(id, ["Hello", "Hi"]);
      await afterTurn(service);
    }),
  );
  for (const id of ids) expect(await backupOf(service, { agent: "claude-code", id }), id).toBeDefined();
});
