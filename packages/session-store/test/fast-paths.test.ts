import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildContext, parseSession, serializeSession } from "@baton/session-format";
import { arbitraryEntries, header, scratchDir, user } from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { SessionStore } from "../src/index.ts";

/** Makes the file large enough to be skimmed. */
const ballast = JSON.stringify({ type: "message", id: "e0", parentId: null, message: user("x".repeat(4.2e6)).message });

const changes = [
  (line) => `${line}\n`,
  (line) => `${line}\r\n`,
  (line) => `${line}\r`,
  (line) => `${line} `,
  (line) => `${line}\n\n`,
  (line) => `${JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(line)).reverse()))}\n`,
  (line) => `${line.replace(":", ": ")}\n`,
  (line) => `${line.replace(/"parentId":[^,]*,/, "")}\n`,
  (line) => `${line.slice(0, 60)}\n`,
  (line) => `${line.slice(0, 60)}${line}\n`,
  (line) => `${line.replace('"timestamp"', "?")}\n`,
  (line) => `${line}\n${line}\n`,
  () => "",
];

const files = fc
  .record({ entries: arbitraryEntries(), at: fc.nat(), change: fc.constantFrom(changes[0], changes[0], ...changes) })
  .map(({ entries, at, change }) => {
    const lines = entries.map((entry) => JSON.stringify(entry));
    return lines.map((line, index) => (index === at % lines.length ? change(line) : `${line}\n`)).join("");
  });

const entryLines = (session) =>
  Buffer.concat([...serializeSession(session)])
    .toString()
    .replace(/^[^\n]*\n/, "");

it("resumes and forks a large file as a plain reading of it would, however it is spelled or damaged", async () => {
  const agentDir = scratchDir();
  const store = new SessionStore({ agentDir });
  const path = join(agentDir, "s.jsonl");
  await fc.assert(
    fc.asyncProperty(files, async (body) => {
      writeFileSync(path, `${JSON.stringify(header())}\n${ballast}\n${body}`);
      const source = await store.open(path);
      const before = parseSession(readFileSync(path));
      expect(buildContext(source.session)).toEqual(buildContext(before));
      source.append(user("appended"));
      const { log: first } = await store.fork(source);
      const { log: second } = await store.fork(first);
      const plain = parseSession(readFileSync(path));
      for (const log of [source, first, second]) {
        expect(buildContext(log.session)).toEqual(buildContext(plain));
        await log.verify();
        expect(entryLines(log.session) === entryLines(plain)).toBe(true);
        expect(log.session.nodes).toEqual(parseSession(readFileSync(log.file)).nodes);
        log.close();
        store.remove(log.file);
      }
    }),
    { numRuns: 15 },
  );
});
