import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildContext, parseSession } from "@baton/session-format";
import { corpusFiles, describeWith, piContext } from "@baton/test-support";
import { expect, it } from "vitest";
import { sandbox } from "./support/sandbox.ts";

const KNOWN_SIZES = { "v1-long.jsonl": 914, "v1-compacted.jsonl": 446 };

describeWith("corpus", "real pi sessions", () => {
  it.each(corpusFiles("pi").map((path) => [basename(path), path]))(
    "%s exports, dumps, resumes and forks",
    async (name, path) => {
      const { run, write, sessions, cwd } = sandbox();
      const original = readFileSync(path);
      const file = write(name, original);
      const results = await Promise.all([
        run(["--export", file, "page.html"]),
        run(["--dump", file]),
        run(["--resume", file], { input: ["/fork"] }),
      ]);
      expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
      expect(readFileSync(file).equals(original)).toBe(true);
      expect(readFileSync(join(cwd, "page.html")).length).toBeLessThan(1_000_000);

      const { messages } = piContext(original.toString());
      const fork = readFileSync(sessions()[0], "utf8");
      expect(messages).toHaveLength(KNOWN_SIZES[name] ?? messages.length);
      expect(piContext(fork).messages).toEqual(messages);
      expect(buildContext(parseSession(fork)).messages).toEqual(messages);
    },
  );
});
