import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseSession } from "@baton/session-format";
import { assistant, scratchDir, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { createService, relinkFolder, searchSessions, selectPlace, sessionFilter } from "../src/index.ts";

function serviceWith(prompts = {}) {
  const home = scratchDir();
  const folder = join(home, ".xcsh/agent/sessions/bucket");
  mkdirSync(folder, { recursive: true });
  for (const [id, prompt] of Object.entries(prompts)) {
    writeFileSync(join(folder, `${id}.jsonl`), sessionText([user(prompt)], { id, cwd: home }));
  }
  return createService({ home, cwd: home });
}

it("reads filters as they are typed, with days as the user's own", async () => {
  const service = serviceWith();
  expect(sessionFilter(service, { since: "2026-03-01", until: "2026-03-01", pr: "#12", file: "~/a.ts" })).toMatchObject(
    {
      project: service.cwd,
      since: new Date(2026, 2, 1),
      until: new Date(2026, 2, 2),
      pullRequest: 12,
      file: join(service.home, "a.ts"),
    },
  );
  expect(sessionFilter(service, { until: "2026-03-01T10:00Z" }).until).toEqual(new Date("2026-03-01T10:00Z"));
  expect((Date.now() - sessionFilter(service, { since: "2w" }).since) / 86_400_000).toBeCloseTo(14);
  expect(sessionFilter(service, { pr: "https://example.com/o/r/pull/7/files" }).pullRequest).toBe(7);
  const bad = [
    { since: "2026-02-30" },
    { since: "7" },
    { until: "2026-03-01Tnoon" },
    { pr: "x" },
    { all: true, here: true },
  ];
  for (const filters of bad)
    expect(() => sessionFilter(service, filters)).toThrow(expect.objectContaining({ code: "bad-options" }));
});

it("takes an argument of several words as a phrase, unless no session has it", async () => {
  const service = serviceWith({ a: "the shadow branch", b: "a branch in the shadow" });
  const found = async (...words) => (await searchSessions(service, words)).rows.map(({ id }) => id).sort();
  expect([await found("shadow branch"), await found("branch shadow"), await found('"branch shadow"')]).toEqual([
    ["a"],
    ["a", "b"],
    [],
  ]);
});

it("refuses to relink the current folder, or one in which nothing ran", async () => {
  const service = serviceWith({ a: "hi" });
  await expect(relinkFolder(service, ".")).rejects.toMatchObject({ code: "bad-options" });
  await expect(relinkFolder(service, service.cwd.slice(0, -1))).rejects.toMatchObject({ code: "no-match" });
});

it("selects a place on any branch, with each call's results, or the last turns", () => {
  const calls = assistant([toolCall("x", "bash"), toolCall("y", "bash")]);
  const results = ["x", "y"].map((id) => toolResult(id, "bash", "ok"));
  const session = parseSession(
    sessionText([
      user("one"),
      calls,
      ...results,
      assistant("done"),
      user("left"),
      assistant("gone"),
      { ...user("two"), parentId: "e5" },
    ]),
  );
  const place = (options) => {
    const { nodes, earlier, later } = selectPlace(session, options);
    return `${earlier} ${nodes.map(({ id }) => id).join("")} ${later}`;
  };
  expect(place({})).toBe("0 e1e2e3e4e5e8 0");
  expect(place({ last: 1 })).toBe("5 e8 0");
  expect(place({ at: "e1", around: 1 })).toBe("0 e1e2e3e4 2");
  expect(place({ at: "e5", around: 1 })).toBe("1 e2e3e4e5e8 0");
  expect(place({ at: "e6", around: 1 })).toBe("4 e5e6e7 0");
  expect(() => place({ at: "e" })).toThrow("8 entries start with");
  expect(() => place({ at: "z" })).toThrow("has no entry");
});
