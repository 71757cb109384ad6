import { importTranscript } from "@baton/session-import";
import { assistant, bash, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { redactSession, scanSession, selectShareable, textRedactor } from "../src/index.ts";
import { noise } from "./made-up-secrets.ts";
import { masked, sessionOf, textOf } from "./sessions.ts";

it.each([
  "Author: Jane Doe <§>",
  "Co-authored-by: J <§>\nSigned-off-by: J <§>",
  "user.email=§",
  "3fa81c2 (<§> 2026-01-05) mailto:§, §.",
  '{"log":"one\\n§\\u003c§\\u003e"}',
  "\x1b[33m§\x1b[m",
  "邮箱是§。",
])("hides the addresses in %j", (pattern) => {
  for (const address of ["jane.doe+git@mail.example.co.uk", "123+jané@users.noreply.github.com", "j@Janes-Mac.local"]) {
    expect(masked(pattern.replaceAll("§", address))).toBe(pattern.replaceAll("§", "[email]"));
  }
});

it.each([
  "git@github.com:acme/app.git ssh://deploy@build.example.com/a <noreply@anthropic.com>",
  "react@18.2.0 @types/node@latest icon@2x.png getty@tty1.service a@b.T\n+@pytest.fixture",
  '"\\n@app.io" actions/checkout@v4.1',
])("takes nothing in %j for an address", (text) => {
  expect(masked(text)).toBe(text);
});

it.each([
  ["projects/-Users-jane/a.jsonl -Users-jane-app /users/jane/app", "projects/-~/a.jsonl -~-app ~/app"],
  [
    "/tmp/pytest-of-jane/x /run/media/jane/usb ~jane/a D:\\work\\jane\\a",
    "/tmp/pytest-of-[user]/x /run/media/[user]/usb ~[user]/a D:\\work\\[user]\\a",
  ],
  [
    "https://github.com/jane/app src/jane/a /Users/janet jane said",
    "https://github.com/jane/app src/jane/a /Users/janet jane said",
  ],
])("hides the login name in %s", (text, expected) => {
  expect(masked(text, { home: "/Users/jane" })).toBe(expected);
});

it("hides the home folder of the machine that the session ran on", () => {
  const source = sessionOf([user("C:\\Users\\jane\\.claude\\projects\\C--Users-jane-app")], {
    cwd: "C:\\Users\\jane\\app",
  });
  expect(textOf(redactSession(source, { home: "/home/kim" }).session)).not.toContain("jane");
});

const REMINDER =
  "<system-reminder>\nCLAUDE.md says PRIVATE, and names `</system-reminder>` PRIVATE\n</system-reminder>";

it.each([
  [`before ${REMINDER} after`, "before  after"],
  [`1→code\n\n${REMINDER}\n${REMINDER}`, "1→code"],
  ["out\n<system-reminder>\nPRIVATE and cut o", "out"],
  ["a<system-reminder>x<system-reminder>y</system-reminder>PRIVATE</system-reminder>b", "ab"],
  ["# Files mentioned by the user:\n\n## a.png: /PRIVATE/a.png\n\n## My request:\nfix it", "fix it"],
  ["# AGENTS.md instructions for /PRIVATE\n\n<INSTRUCTIONS>\nPRIVATE\n</INSTRUCTIONS>go", "go"],
  ['strip("<system-reminder>", "</system-reminder>") or a <system-reminder> tag', undefined],
  ["# Notes\n\n## My request:\ntyped by hand", undefined],
])("shares %j without harness text", (text, expected = text) => {
  const shared = selectShareable(sessionOf([user(text), toolResult("c", "read", text, { details: { copy: [text] } })]));
  expect([...shared.entries()].map(({ message }) => message)).toMatchObject([
    { content: expected },
    { content: [{ text: expected }], details: { copy: [expected] } },
  ]);
  expect(textRedactor()(text)).toBe(expected);
});

it("knows an output for a secret by the call that printed it", () => {
  const [first, second, third, commit] = [32, 40, 20, 40].map((length) => noise(length, "0123456789abcdef"));
  const source = sessionOf([
    assistant([
      toolCall("a", "bash", { command: "gh auth token" }),
      toolCall("b", "read", { path: "/run/secrets/db" }),
    ]),
    toolResult("a", "bash", `${first}\n`),
    toolResult("b", "read", `     1→${second}`),
    bash("printenv API_KEY", third),
    bash("git rev-parse token-refresh", commit),
  ]);
  const text = textOf(redactSession(source).session);
  expect([first, second, third, commit].map((value) => text.includes(value))).toEqual([false, false, false, true]);
  expect(scanSession(source).map(({ entryId }) => entryId)).toEqual(["e2", "e3", "e4"]);
});

it("masks the passwords among the bare rows that a command about them prints", () => {
  const source = sessionOf([
    bash("sqlite3 app.db 'select name, password from accounts'", "kim|SaffronOtter73\nlee|CopperTulip58"),
    bash("ls fixtures", "HarborViolet73"),
  ]);
  expect(textOf(redactSession(source).session).match(/[A-Za-z]{10,}\d\d/g)).toEqual(["HarborViolet73"]);
});

it("leaves an allowed value alone, given as itself or as its fingerprint", () => {
  const [token, other] = [`ghp_${noise(36)}`, `ghp_${noise(36)}`];
  const text = `TOKEN=${token} ${other} ops@example.com`;
  const [{ fingerprint }] = scanSession(sessionOf([user(token)]));
  for (const name of [token, fingerprint]) {
    const options = { allowed: [name, "ops@example.com"], knownSecrets: [{ kind: "env-secret", value: token }] };
    expect(masked(text, options)).toBe(text.replace(other, "[REDACTED:github-token]"));
  }
});

it("masks in a later text what an earlier one gave away, also in base64", () => {
  const redact = textRedactor();
  expect(redact("DB_PASSWORD=swordfish")).toBe("DB_PASSWORD=[REDACTED:password]");
  expect(redact(`try swordfish or ${btoa("swordfish")}`)).toBe("try [REDACTED:password] or [REDACTED:password]");
});

it("leaves ids and signatures whole, so that a masked export can be resumed", () => {
  const [id, thinkingSignature] = [noise(24), noise(400)];
  const source = sessionOf([
    assistant([{ type: "thinking", thinking: "hm", thinkingSignature }, toolCall(id, "ls", {})], {
      responseId: noise(30),
    }),
    toolResult(id, "ls", "a"),
  ]);
  expect(textOf(redactSession(source).session)).toBe(textOf(source));
});

it("shares none of Claude Code's request snapshots", async () => {
  const common = { sessionId: "s", cwd: "/srv/app", timestamp: "2026-01-01T00:00:00.000Z" };
  const records = [
    { type: "user", uuid: "1", parentUuid: null, message: { role: "user", content: "hello" } },
    {
      type: "attachment",
      uuid: "2",
      parentUuid: "1",
      attachment: { type: "prompt_snapshot", systemPrompt: ["PRIVATE"] },
    },
    ...["api-request", "api-request-shape", "api-request-blob"].map((type) => ({ type, text: "PRIVATE" })),
    {
      type: "assistant",
      uuid: "3",
      parentUuid: "2",
      message: { role: "assistant", id: "m", content: [{ type: "text", text: "hi" }] },
    },
  ];
  const bytes = Buffer.from(records.map((record) => `${JSON.stringify({ ...common, ...record })}\n`).join(""));
  const shared = textOf(selectShareable(await importTranscript("claude-code", [bytes]), { allBranches: true }));
  expect(shared).toMatch(/hello.*"hi"/s);
  expect(shared).not.toContain("PRIVATE");
});
