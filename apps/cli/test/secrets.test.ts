import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { assistant, bash, describeWith, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { sandbox } from "./support/sandbox.ts";
import { mockGitHub, noise, shareSandbox } from "./support/sharing.ts";

it("lists one key in many sessions as one finding, without its value, until it is allowed", async () => {
  const box = sandbox();
  const [token, password] = [`ghp_${noise(36)}`, `${noise(9)}7`];
  box.store("aaa1", [user(token), assistant(`Using ${token}`)]);
  box.store("bbb2", [user("hi"), bash("cat .env", `GH=${token}`, { excludeFromContext: true })]);
  box.store("ccc3", [user(`DB_PASSWORD=${password}`)], { cwd: box.tmp });

  const here = await box.run(["secrets"]);
  expect(here).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("1 secret found (2 sessions scanned). Rotate"),
  });
  expect(here.stdout).toMatch(/^[\da-f]{8} {2}github-token {2}in 2 sessions\n/);
  expect(here.stdout).toContain("aaa1  baton  turn 1, prompt; turn 1, reply\n");
  expect(here.stdout).toContain("bbb2  baton  turn 1, shell command\n");

  const everywhere = await box.run(["secrets", "--all", "--json"]);
  const found = JSON.parse(everywhere.stdout);
  expect(found).toMatchObject([
    { kind: "github-token", sessions: [{}, {}] },
    { kind: "password", sessions: [{ id: "ccc3", places: [{ place: "turn 1, prompt", entryId: "e1", count: 1 }] }] },
  ]);
  for (const value of [token, password]) expect(JSON.stringify([here, everywhere])).not.toContain(value.slice(-8));

  box.write(
    join(box.agentDir, "baton/settings.json"),
    JSON.stringify({ allowedValues: [found[0].fingerprint, password] }),
  );
  expect(await box.run(["secrets", "--all"])).toMatchObject({
    status: 0,
    stdout: "No secrets found (3 sessions scanned)\n",
  });
});

it("lists and scans a long history on every core, and finds the same", async () => {
  const box = sandbox();
  const token = `ghp_${noise(36)}`;
  const filler = Array.from({ length: 9 }, () => assistant("word ".repeat(200_000)));
  for (const id of ["a1", "b2", "c3", "d4", "e5"]) box.store(id, [user(id === "b2" ? "hi" : token), ...filler]);
  const probe = `process.on("worker", (thread) => thread.once("message", () => console.error("answered")))`;
  const launcher = [process.execPath, "--require", box.write("probe.cjs", probe)];
  // The first run leaves the second no summaries to read, so the second's threads are the scan's.
  const listed = await box.run(["list"], { launcher });
  const { stdout, stderr } = await box.run(["secrets", "--json"], { launcher });
  expect(JSON.parse(stdout)).toMatchObject([{ kind: "github-token", sessions: { length: 4 } }]);
  expect([listed.stderr.includes("answered"), stderr.includes("answered\nanswered")]).toEqual(
    Array(2).fill(availableParallelism() > 1),
  );
});

it("shares nothing when sharing is turned off", async () => {
  const box = shareSandbox();
  box.handler();
  box.settings({ sharing: false });
  expect(await box.run(["share", "abc"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Sharing is turned off"),
  });
  expect([box.uploaded(), box.ghRan()]).toEqual([undefined, false]);
});

describeWith("gh", "an encrypted share", () => {
  it("uploads no text and no key, keeps its whole link, and can be read back with it", async () => {
    const { env, gists } = await mockGitHub();
    const box = shareSandbox();
    const { stdout } = await box.run(["share", "abc", "--encrypt"], { env });
    const [, link, fragment] = /^Share URL: (https:\/\/gistpreview\S+(#key=[\w-]{43}))$/m.exec(stdout);
    const [gist] = gists.values();
    for (const text of ["Hello there", "abc123", fragment.slice(5)]) expect(JSON.stringify(gist)).not.toContain(text);
    expect((await box.run(["unshare"])).stdout).toContain(link);

    const page = box.write("page.html", Object.values(gist.files)[0].content);
    expect((await box.run(["dump", page])).stderr).toContain(`Add it to the file's name: ${page}#key=KEY`);
    const reader = sandbox();
    await reader.run([], { input: [`/import ${page}${fragment}`] });
    expect(readFileSync(reader.sessions()[0], "utf8")).toContain("Hello there");
  });
});
