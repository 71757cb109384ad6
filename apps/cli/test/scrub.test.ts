import { readFileSync } from "node:fs";
import { user } from "@baton/test-support";
import { expect, it } from "vitest";
import { sandbox } from "./support/sandbox.ts";
import { noise } from "./support/sharing.ts";

it("shows its plan, needs --yes with no terminal, and takes a possible secret only by its fingerprint", async () => {
  const box = sandbox();
  const [token, random] = [`ghp_${noise(36)}`, "q8Zr3LmX0vT7bK2nYw5HdJ9s"];
  box.store("aaa1", [user(`Use ${token}`), user(`then ${random} too`)]);
  const stored = () => readFileSync(box.sessions()[0], "utf8");
  const before = stored();

  const refused = await box.run(["scrub"]);
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Use \[REDACTED:github-token\].*aaa1\.jsonl {2}1 time.*add --yes/s),
  });
  expect(stored()).toBe(before);
  const done = await box.run(["scrub", "--yes"]);
  expect(done).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Cleaned 1 of 1 place. You must still rotate"),
  });
  expect(JSON.stringify([refused, done])).not.toContain(token.slice(-8));
  expect(stored()).toBe(before.replace(token, "[REDACTED:github-token]"));

  expect(await box.run(["secrets"])).toMatchObject({ status: 0, stderr: expect.stringContaining("1 possible secret") });
  const [{ fingerprint }] = JSON.parse((await box.run(["secrets", "--possible", "--json"])).stdout);
  expect(await box.run(["scrub", fingerprint, "--yes"])).toMatchObject({ status: 0 });
  expect(stored()).not.toContain(random);
});

it.skipIf(process.platform === "win32")("loses nothing when it is killed, and the next run finishes", async () => {
  const box = sandbox();
  const token = `ghp_${noise(36)}`;
  for (const id of ["aaa1", "bbb2"]) box.store(id, [user(token), user("last")]);
  const stored = () => box.sessions().map((path) => readFileSync(path, "utf8"));
  const before = stored();
  const after = before.map((text) => text.replace(token, "[REDACTED:github-token]"));
  const killer = `const fs = require("fs"), rename = fs.renameSync; let count = 0;
    fs.renameSync = (from, to) => to.endsWith(".jsonl") && ++count === 2 ? process.kill(process.pid, "SIGKILL") : rename(from, to);
    require("module").syncBuiltinESMExports();`;
  await box.run(["scrub", "--yes"], { launcher: [process.execPath, "--require", box.write("killer.cjs", killer)] });
  expect(
    stored()
      .map((text, at) => [before[at], after[at]].indexOf(text))
      .sort(),
  ).toEqual([0, 1]);
  expect(await box.run(["scrub", "--yes"])).toMatchObject({ status: 0 });
  expect(stored()).toEqual(after);
});
