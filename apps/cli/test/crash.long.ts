import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildContext, parseSession } from "@baton/session-format";
import { openLog } from "@baton/session-store";
import { jsonl, sessionText, user } from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sandbox } from "./support/sandbox.ts";

const FAULTS = [process.execPath, "--import", new URL("support/faults.mjs", import.meta.url).href];
const KILLS = Number(process.env.BATON_TEST_KILLS ?? 10);

const prompts = (count) => Array.from({ length: count }, (_, at) => user(`prompt ${at} ${"x".repeat(2000)}`));
const v1 = (bodies, cwd) =>
  jsonl([{ type: "session", id: "old", cwd }, ...bodies.map((body) => ({ ...body, timestamp: "t" }))]);
const v3 = (bodies, cwd) => sessionText(bodies, { cwd });

/** Naming is the quickest way to append an entry, and it prints only once the entry is stored. */
const operations = {
  append: { write: v3, args: ["--resume", "s.jsonl"] },
  migration: { write: v1, args: ["--resume", "s.jsonl"] },
  fork: { write: v3, args: ["--resume", "s.jsonl"], command: "/fork" },
  import: { write: v3, args: ["--no-session"], command: "/import s.jsonl" },
  repair: { write: (bodies, cwd) => `${v3(bodies, cwd)}{"type":"mess`, args: ["--repair", "s.jsonl"] },
};

function prepare(name, size, names) {
  const { write, args, command } = operations[name];
  const box = sandbox();
  const original = write(prompts(size), box.cwd);
  const file = box.write("s.jsonl", original);
  const input = [command ?? [], Array.from({ length: names }, (_, at) => `/name n${at}`)].flat();

  async function expectNothingLost(stdout, killed) {
    const files = [file, ...box.sessions()];
    const stored = new Set();
    for (const path of files) {
      const log = await openLog(path);
      expect(buildContext(log.session).messages).toHaveLength(size);
      // Only a kill may leave half a line behind.
      const allowed = killed || readFileSync(path, "utf8") === original ? ["torn-line"] : [];
      expect(log.session.problems.filter(({ kind }) => !allowed.includes(kind))).toEqual([]);
      for (const entry of log.session.entries()) stored.add(entry.name);
      log.append(user("after"));
      log.close();
      expect(buildContext(parseSession(readFileSync(path))).messages).toHaveLength(size + 1);
    }
    // Until an import is done, the names go to a session in memory.
    const onDisk = name === "import" ? (stdout.split("Imported")[1] ?? "") : stdout;
    const acknowledged = [...onDisk.matchAll(/^Session name: (.*)\n/gm)].map(([, given]) => given);
    expect(acknowledged.filter((given) => !stored.has(given))).toEqual([]);
    if (/^(Forked|Imported)/m.test(stdout)) expect(files).toHaveLength(2);
    const kept = [file, `${file}.bak`].filter(existsSync).map((path) => readFileSync(path, "utf8"));
    expect(kept.some((text) => text.startsWith(original))).toBe(true);
  }
  return { ...box, args, input, file, expectNothingLost };
}

describe.each(["full", "kill"])("a fault (%s) at each step", (kind) => {
  it.each(Object.keys(operations))("of %s loses nothing", { timeout: 180_000 }, async (name) => {
    let step = 1;
    for (; ; step++) {
      const { run, args, input, home, sessions, expectNothingLost } = prepare(name, 3, name === "append" ? 2 : 1);
      const { stdout, stderr } = await run(args, {
        input,
        launcher: FAULTS,
        env: { FAULT_STEP: String(step), FAULT_KIND: kind },
      });
      if (!stderr.includes("FAULT")) break;
      if (kind === "full") {
        // Once the name is stored, all that is left is to repeat it in the header for xcsh, which may fail unsaid.
        const isStored = /^(Forked|Imported).*\nSession name/m.test(stdout);
        if (/FAULT in (write|rename|fdatasync)/.test(stderr) && !isStored) expect(stderr).toContain("the disk is full");
        expect(stderr).not.toMatch(/^\s+at /m);
        expect(readdirSync(home, { recursive: true }).filter((path) => /\.(tmp|lock)$/.test(path))).toEqual([]);
        if (!/^(Forked|Imported)/m.test(stdout)) expect(sessions()).toEqual([]);
      }
      await expectNothingLost(stdout, kind === "kill");
    }
    expect(step).toBeGreaterThan(6);
  });
});

it(`loses nothing to ${KILLS} kills at random moments`, { timeout: 60_000 + KILLS * 5000 }, async () => {
  const names = Object.keys(operations);
  const delays = fc.sample(fc.noBias(fc.nat(40)), KILLS);
  for (const [round, delay] of delays.entries()) {
    const { start, args, input, file, agentDir, expectNothingLost } = prepare(names[round % names.length], 1000, 500);
    const baton = start(args, { input });
    // The clock starts with the first write, not with Node.
    const begun = () => [`${file}.lock`, `${file}.bak`, join(agentDir, "sessions")].some(existsSync);
    while (!begun() && baton.child.exitCode === null) await sleep(1);
    await sleep(delay);
    baton.child.kill("SIGKILL");
    await expectNothingLost((await baton.exited).stdout, true);
  }
});
