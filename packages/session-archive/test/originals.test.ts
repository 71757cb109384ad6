import { scratchDir } from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { opened } from "./support/opened.ts";
import { bytesOf, key, lines, noise, session, textOf } from "./support/sessions.ts";

const good = lines(1, 20);
const LONG_AGO = { modified: 5000 };

it("stores a file that is being written up to its last whole line, and the torn line once nobody writes", async () => {
  const { archive } = await opened(scratchDir());
  const torn = `${good}{"text":"half`;
  expect(await archive.backUp([session("a", '{"first line')])).toMatchObject({ stored: 0, problems: [] });
  await archive.backUp([session("a", torn, { chunk: 7 })]);
  expect(await textOf(archive, "a")).toBe(good);
  await archive.backUp([session("a", torn, LONG_AGO)]);
  expect(await textOf(archive, "a")).toBe(torn);
  expect((await archive.backUp([session("a", `${torn} and more`)])).problems).toEqual([]);
  await archive.backUp([session("a", `${torn}"}\n`)]);
  expect(await textOf(archive, "a")).toBe(`${torn}"}\n`);
});

it.each([
  ["cut at a line", lines(1, 10), "truncated"],
  ["cut within a line", good.slice(0, 3000), "truncated"],
  ["emptied", "", "truncated"],
  ["overwritten with NULs in the middle", good.slice(0, 1000) + "\0".repeat(900) + good.slice(1900), "damaged"],
  ["overwritten with NULs", "\0".repeat(good.length), undefined],
  ["cut, and then written on", good.slice(0, 3000) + lines(2, 30), "damaged"],
  ["replaced by other text", "not\nJSON\n", "damaged"],
])("keeps the good state of an original that was %s", async (_, spoilt, kind) => {
  for (const time of [{}, LONG_AGO]) {
    const { archive } = await opened(scratchDir());
    await archive.backUp([session("a", good)]);
    const now = session("a", { "a.jsonl": spoilt, "side.txt": "new" }, { ...time, summary: { title: "spoilt" } });
    const { problems } = await archive.backUp([now]);
    expect(problems).toMatchObject([{ ...key("a"), file: "a.jsonl", ...(kind && { kind }) }]);
    const [state] = await archive.sessions();
    expect([await textOf(archive, "a"), state.summary.title, state.files.at(-1).name]).toEqual([good, "a", "side.txt"]);
    if (kind === "damaged") {
      expect(state.files[1].damaged).toBe(true);
      expect(String(await bytesOf(archive, state, state.files[1]))).toBe(spoilt);
    }
    expect(await archive.backUp([now])).toMatchObject({ stored: 0, problems: [] });

    await archive.backUp([session("a", lines(1, 21))]);
    expect(await textOf(archive, "a")).toBe(lines(1, 21));
    expect((await archive.sessions())[0].files.filter(({ damaged }) => damaged)).toEqual([]);
  }
});

it("keeps a side file that is gone, but not the old name of a file that moved", async () => {
  const { archive } = await opened(scratchDir());
  await archive.backUp([session("a", { "live/a.jsonl": good, "live/a/out.txt": "output" })]);
  await archive.backUp([session("a", { "old/a.jsonl.zst": "packed" })]);
  const [state] = await archive.sessions();
  expect(state.files.map(({ name }) => name)).toEqual(["old/a.jsonl.zst", "live/a/out.txt"]);
  expect(String(await bytesOf(archive, state, state.files[1]))).toBe("output");
});

it("goes on past a file that cannot be read, and tries it again", async () => {
  const { archive } = await opened(scratchDir());
  const files = { "a.jsonl": good, "locked.txt": "output", "last.txt": "last" };
  const locked = session("a", files);
  locked.files[1].read = function* () {
    yield Buffer.from("out");
    throw new Error("EACCES: permission denied, read");
  };
  const problems = [{ ...key("a"), file: "locked.txt", kind: "unreadable", reason: "permission denied" }];
  expect(await archive.backUp([locked])).toMatchObject({ stored: 1, problems });
  expect(await archive.backUp([locked])).toMatchObject({ stored: 0, problems });
  await archive.backUp([session("a", files)]);
  const [state] = await archive.sessions();
  for (const file of state.files) expect(String(await bytesOf(archive, state, file))).toBe(files[file.name]);
  expect(state.files).toHaveLength(3);
});

it("gives back every state after any mix of edits, forks and forgetting", async () => {
  const edit = fc.record({ to: fc.nat(3), from: fc.nat(3), at: fc.nat(20_000), cut: fc.nat(5000), add: fc.nat(9000) });
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 10 }), fc.nat(3), async (edits, forgotten) => {
      const { archive } = await opened(scratchDir());
      const history = [[], [], [], []];
      for (const [step, { to, from, at, cut, add }] of edits.entries()) {
        const old = history[from].at(-1) ?? noise("start", 12_000);
        const text = `${old.slice(0, at)}${noise(step, add)}${old.slice(at + cut)}<${step}>`;
        history[to].push(text);
        await archive.backUp([session(`s${to}`, { file: text }, { chunk: add + 100 })]);
      }
      await archive.forget(key(`s${forgotten}`));
      history[forgotten] = [];
      for (const [id, texts] of history.entries()) {
        const states = await archive.states(key(`s${id}`));
        expect(await Promise.all(states.map(async (state) => String(await bytesOf(archive, state))))).toEqual(texts);
      }
    }),
    { numRuns: 8 },
  );
});
