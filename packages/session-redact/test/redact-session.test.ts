import { buildContext, parseSession } from "@baton/session-format";
import { assistant, bash, message, toolCall, toolResult, user } from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { redactSession, selectShareable } from "../src/index.ts";
import { ValueSearch } from "../src/mask/value-search.ts";
import { noise } from "./made-up-secrets.ts";
import { masked, sessionOf, textOf } from "./sessions.ts";

const token = `ghp_${noise(36)}`;

it("masks every string and key, and reports kind and place without the value", () => {
  const source = sessionOf(
    [
      user(`${token} and ${token}`),
      assistant([{ type: "thinking", thinking: token }, toolCall("c", "bash", { [token]: [{ deep: token }] })]),
      toolResult("c", token, "ok", { details: JSON.parse(`{"__proto__":"${token}"}`) }),
      { type: "compaction", summary: token, firstKeptEntryId: token },
      { type: token, id: token, later: token },
      { type: "label", targetId: token, label: "mark" },
    ],
    { title: token, unknown: [token] },
  );
  const system = { systemPrompt: token, tools: [{ name: "t", description: token }] };
  const result = redactSession(source, { system });
  expect(textOf(result.session) + JSON.stringify([result.system, result.findings, result.session.nodes])).not.toContain(
    token,
  );
  expect(result.findings.slice(0, 5)).toEqual([
    { kind: "github-token", place: "header", count: 2 },
    { kind: "github-token", place: "system prompt", count: 2 },
    { kind: "github-token", place: "turn 1, prompt", entryId: "e1", count: 2 },
    { kind: "github-token", place: "turn 1, reply", entryId: "e2", count: 3 },
    { kind: "github-token", place: "turn 1, [REDACTED:github-token] result", entryId: "e3", count: 2 },
  ]);
  const reread = parseSession(Buffer.from(textOf(result.session)));
  expect([reread.problems, reread.path().length]).toEqual([[], 6]);
  expect(reread.entry(reread.nodes[5]).targetId).toBe(reread.nodes[4].id);
  expect(textOf(source)).toContain(token);
});

it("calls a random word by the kind that another place gives it", () => {
  const [password, known, other] = [noise(24), noise(24), noise(24)];
  const options = { knownSecrets: [{ kind: "env-secret", value: known }] };
  const { session } = redactSession(
    sessionOf([user(`${password} ${known} ${other}`), user(`PASSWORD=${password}`)]),
    options,
  );
  expect(textOf(session)).toContain("[REDACTED:password] [REDACTED:env-secret] [REDACTED:token]");
});

it("reads names from the structure of tool arguments", () => {
  const values = [noise(10), noise(24), noise(10), noise(10), 84629173];
  const args = {
    password: values[0],
    headers: { Authorization: `Bearer ${values[1]}` },
    env: [{ name: "API_KEY", value: values[2] }],
    argv: ["tool", "--password", values[3]],
    pinPassword: values[4],
  };
  const text = textOf(redactSession(sessionOf([assistant([toolCall("c", "http", args)])])).session);
  for (const value of values) expect(text).not.toContain(value);
  expect(text).toContain("Bearer [REDACTED:authorization]");
});

it("masks a value wherever it recurs, in any spelling, even if its source is left out", () => {
  const value = `${noise(6)}&${noise(6)}`;
  const whole = sessionOf([
    user(`Earlier: ${value}, ${encodeURIComponent(value)}, swordfish but not swordfishes`),
    bash("cat .env", `DB_PASSWORD=${value}\nADMIN_PASSWORD=swordfish`, { excludeFromContext: true }),
  ]);
  const { session, findings } = redactSession(selectShareable(whole), { selectedFrom: whole });
  expect(textOf(session)).toContain(
    "[REDACTED:password], [REDACTED:password], [REDACTED:password] but not swordfishes",
  );
  expect(findings).toMatchObject([{ entryId: "e1", count: 3 }]);
});

it("keeps the session readable when a secret is one of the format's words", () => {
  const source = sessionOf([user("PASSWORD=message"), assistant("content of the assistant")]);
  const { session } = redactSession(source, { patterns: ["content|assistant|^e\\d$"] });
  expect(buildContext(session).messages).toMatchObject([
    { role: "user", content: "PASSWORD=[REDACTED:password]" },
    { role: "assistant", content: [{ text: "[REDACTED:custom-pattern] of the [REDACTED:custom-pattern]" }] },
  ]);
});

it("keeps both of two keys that mask alike", () => {
  const { session } = redactSession(sessionOf([{ type: "x", map: { [token]: 1, [`ghp_${noise(36)}`]: 2 } }]));
  expect(Object.values(session.record(session.nodes[0]).map)).toEqual([1, 2]);
});

it("counts images and leaves their bytes, but scans text that claims to be one", () => {
  const pixels = `${noise(300)}/AKIA${noise(16).toUpperCase()}/`;
  const blocks = [pixels, `${noise(300)} ${token}`].map((data) => ({ type: "image", mimeType: "image/png", data }));
  const { session, images } = redactSession(sessionOf([message("user", { content: blocks })]));
  expect([images, textOf(session).includes(pixels), textOf(session).includes(token)]).toEqual([2, true, false]);
});

it("takes known values and the user's patterns", () => {
  const options = {
    knownSecrets: [
      { kind: "env-secret", value: "plain words" },
      { kind: "empty", value: "" },
    ],
    patterns: ["ACME-\\d+", /badge (?<secret>\d+)/i, "z*"],
  };
  expect(masked("plain words, ACME-12, Badge 77", options)).toBe(
    "[REDACTED:env-secret], [REDACTED:custom-pattern], Badge [REDACTED:custom-pattern]",
  );
});

it("names an invalid pattern without quoting it", () => {
  expect(() => masked("", { patterns: ["ok", "hidden("] })).toThrow(
    expect.objectContaining({
      code: "invalid-pattern",
      message: "Secret pattern 2 is not a valid regular expression (Unterminated group). Correct or remove it.",
    }),
  );
});

it("only reports with keepSecrets", () => {
  const source = sessionOf([user(`${token} /home/kim/a`)]);
  const { session, findings } = redactSession(source, { keepSecrets: true, home: "/home/kim" });
  expect([textOf(session).includes(`${token} ~/a`), findings.length]).toEqual([true, 1]);
});

it.each([
  ["/home/kim", "/home/kim /home/kim/a /home/kim. /home/kimi /home/kim.b", "~ ~/a ~. /home/kimi /home/kim.b"],
  ["/home/kim/", "\\/home\\/kim\\/a %2Fhome%2Fkim%2Fa --home-kim-app--", "~\\/a ~%2Fa --~-app--"],
  ["/root", "cd /root/a; src/root/b ./root </root> --root-dir", "cd ~/a; src/root/b ./root </root> --root-dir"],
  ["C:\\Users\\Kim (2)", "C:\\Users\\Kim (2)\\a c:/users/kim (2)/a C:\\\\Users\\\\Kim (2)", "~\\a ~/a ~"],
  ["/", "/a/b", "/a/b"],
  [["/home/kim", "/var/home/kim"], "/home/kim/a /var/home/kim/b", "~/a ~/b"],
])("shows the home folder %s as ~", (home, text, expected) => {
  expect(masked(text, { home })).toBe(expected);
});

it("covers exactly the places where a learned value occurs", () => {
  const word = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom("é", "-"), minLength, maxLength, size: "max" });
  fc.assert(
    fc.property(fc.array(word(1, 6)), word(0, 60), (values, text) => {
      const hits = new ValueSearch(new Map(values.map((value) => [value, "kind"]))).find(text);
      const occurrences = [...text].flatMap((_, start) =>
        values.filter((value) => text.startsWith(value, start)).map((value) => ({ start, end: start + value.length })),
      );
      const covered = (spans) => [...text].map((_, at) => spans.some(({ start, end }) => start <= at && at < end));
      expect(covered(hits)).toEqual(covered(occurrences));
    }),
    { numRuns: 300 },
  );
});
