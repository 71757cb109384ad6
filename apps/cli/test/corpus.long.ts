import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readPage } from "@baton/session-export-html";
import { buildContext, parseSession } from "@baton/session-format";
import { corpusFiles, describeWith, piContext } from "@baton/test-support";
import { expect, it } from "vitest";
import { expectValid, historyOf, mockServer } from "./support/mock-server.ts";
import { readRecords, sandbox } from "./support/sandbox.ts";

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

describeWith("corpus", "a real transcript", () => {
  const files = ["claude-code", "codex", "omp", "opencode", "gemini", "copilot"]
    .flatMap(corpusFiles)
    .map((path) => [basename(path), path]);

  it.each(files)("%s exports, opens in pi and resumes", async (_, path) => {
    const box = sandbox();
    const mock = await mockServer("Carried on.");
    const [page, converted, resumed] = await Promise.all([
      box.run(["--export", path, "page.html"]),
      box.run(["--export", path, "out.jsonl"]),
      box.run(["--resume", path, "-p", "Go on", ...mock.flags]),
    ]);
    expect([page, converted]).toMatchObject([0, 0].map((status) => ({ status, stderr: "" })));
    const out = join(box.cwd, "out.jsonl");
    const inPage = await readPage(readFileSync(join(box.cwd, "page.html")));
    expect(inPage.nodes.map((node) => inPage.record(node))).toEqual(readRecords(out).slice(1));

    expect(resumed).toMatchObject({ status: 0, stdout: "Carried on.\n" });
    const [request] = mock.requests;
    const inPi = piContext(readFileSync(out, "utf8")).messages;
    const calls = inPi.flatMap((message) => message.content ?? []).filter((block) => block.type === "toolCall");
    expect(inPi.length).toBeGreaterThan(0);
    expect(expectValid(request)).toBe(calls.length);
    expect(historyOf(request).at(-1)).toBe("user: Go on");
  });
});
