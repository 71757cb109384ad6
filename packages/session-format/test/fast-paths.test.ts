import { arbitraryEntries, header } from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createSession } from "../src/index.ts";
import { usualStart } from "../src/scan/usual-start.ts";

it("finds a line's place in its bytes exactly where a pattern finds it in its text", () => {
  const pattern = /^\{"type":"([\w-]{1,64})","id":"([\w-]{1,64})","parentId":(?:null|"([\w-]{1,64})"),/;
  const word = fc.constantFrom("message", "messagE", "a", "ab", "e-1_", "", "é", 'a"b', "x".repeat(64), "x".repeat(65));
  const change = fc.tuple(fc.nat(120), fc.nat(2), fc.constantFrom("", " ", '"', "a", ",", "\\"));
  const found = new Set();
  fc.assert(
    fc.property(word, word, fc.option(word), word, change, (type, id, parentId, above, [at, cut, put]) => {
      const whole = JSON.stringify({ type, id, parentId, more: 1 });
      const line = whole.slice(0, at) + put + whole.slice(at + cut);
      const match = pattern.exec(line);
      const place = match ? { type: match[1], id: match[2], parentId: match[3] ?? null } : undefined;
      expect(usualStart(Buffer.from(line), above)).toEqual(place);
      found.add(Boolean(place));
    }),
    { numRuns: 3000 },
  );
  expect(found.size).toBe(2);
});

it("keeps the active branch right as a session grows, whatever a caller does with it", () => {
  fc.assert(
    fc.property(arbitraryEntries(), (entries) => {
      const whole = createSession(header(), entries);
      const growing = createSession(header(), []);
      for (const node of whole.nodes) {
        growing.path().length = 0;
        growing.grow(node);
        expect(growing.path()).toEqual(whole.path(node.id));
      }
    }),
  );
});
