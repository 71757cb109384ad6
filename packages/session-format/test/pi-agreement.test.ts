import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { arbitraryEntries, corpusFiles, describeWith, header, jsonl, piContext } from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { buildContext, parseSession, serializeSession } from "../src/index.ts";

it("builds pi's context from generated sessions", () => {
  fc.assert(
    fc.property(arbitraryEntries(), (entries) => {
      const text = jsonl([header(), ...entries]);
      const { messages, model, thinkingLevel } = buildContext(parseSession(text));
      expect({ messages, model: model ?? null, thinkingLevel: thinkingLevel ?? "off" }).toEqual(piContext(text));
    }),
    { numRuns: 300 },
  );
});

describeWith("corpus", "real pi sessions", () => {
  it.each(corpusFiles("pi").map((path) => [basename(path), path]))("%s has pi's context", (_, path) => {
    const session = parseSession(readFileSync(path));
    const expected = piContext(readFileSync(path, "utf8"));
    expect(buildContext(session).messages).toEqual(expected.messages);
    expect(piContext(Buffer.concat([...serializeSession(session)]).toString())).toEqual(expected);
  });
});
