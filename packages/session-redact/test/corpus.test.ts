import { readFileSync } from "node:fs";
import { parseSession } from "@baton/session-format";
import { detectSource, importTranscript } from "@baton/session-import";
import { corpusFiles, describeWith } from "@baton/test-support";
import { expect, it } from "vitest";
import { redactSession, selectShareable } from "../src/index.ts";
import { textOf } from "./sessions.ts";

describeWith("corpus", "real transcripts", () => {
  it.each(["pi", "omp", "claude-code", "codex"].flatMap(corpusFiles))("finds no secret in %s", async (path) => {
    const bytes = readFileSync(path);
    const source = detectSource(bytes);
    const session = source ? await importTranscript(source, [bytes]) : parseSession(bytes);
    expect(redactSession(session).findings).toEqual([]);

    const shared = textOf(selectShareable(session, { allBranches: true }));
    expect(parseSession(Buffer.from(shared)).problems).toEqual([]);
    expect(shared).not.toMatch(/"thinkingSignature":|"excludeFromContext":true/);
  });
});
