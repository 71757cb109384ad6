import { expect, it } from "vitest";
import { SecretScanner, textRedactor } from "../src/index.ts";

const KEY = `ghp_${"q7Rv2Xn9Lk4Tb8Wm3Zc6"}Hd1Jf5Gs0PyAeUoN`;
const scan = (text) => new SecretScanner().scan(text);

it.each([
  KEY,
  "DB_PASSWORD=marigoldquay",
  "postgres://app:tusk-4711@db/shop",
  "the staging password is Summer2031!",
  "log in as admin with Summer2031!",
  "| user | password |\n| app | tusk-4711 |",
])("takes %j for a likely secret", (text) => {
  expect(scan(text).map(({ isLikely }) => isLikely)).toEqual([true]);
});

it.each([
  "fixture Zk3vQ9xTm2Lp8RwYb5Nc7HdJ",
  "git diff 83b47ae^ 83b47ae -- internal/auth/credentials.go",
  "Restored cache from key 'lint-Linux-8Zk3vQ9xTm2Lp8RwYb5N'",
  "https://cdn.example.com/images/hooks.png?s=7c13f51ffcbc37d22a593b27e2f2de72",
  "| Check | PASS |\n| Races | ADVISORY |",
])("takes %j for a possible one, which a share masks and a hand-off keeps", (text) => {
  expect(scan(text).map(({ isLikely }) => isLikely)).toEqual([false]);
  expect([textRedactor()(text) === text, textRedactor({ onlyLikely: true })(text)]).toEqual([false, text]);
});

it("gives each secret's own line with every secret masked, and a field's name", () => {
  const found = new SecretScanner().scanJson({
    output: `one\nGH=${KEY} DB_PASSWORD=marigoldquay\ntwo`,
    apiKey: "k9-Xw72-plq0",
  });
  const line = "GH=[REDACTED:github-token] DB_PASSWORD=[REDACTED:password]";
  expect(found.map(({ values, line }) => [...values, line])).toEqual([
    [KEY, line],
    ["marigoldquay", line],
    ["k9-Xw72-plq0", "apiKey: [REDACTED:api-key]"],
  ]);
});
