import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { jsonl, scratchDir } from "@baton/test-support";
import { expect, it, onTestFinished, vi } from "vitest";
import { cowork } from "../src/cowork/adapter.ts";
import { hostCommand, hostPath, mountsOf } from "../src/cowork/mounts.ts";
import { storesIn } from "../src/cowork/places.ts";
import { openSession } from "../src/index.ts";
import { coworkTask, ranIn, TASK } from "./formats/cowork.ts";
import { put } from "./stores.ts";
import { claude, fileOf, ID, load, messagesOf, outline, subagentsOf } from "./transcripts.ts";

const VM = "/sessions/calm-owl";
const TALK = ranIn(VM, [claude.user("go"), claude.reply("m1", "ok")]);
const write = (id, path) => claude.reply(id, claude.use(id, "Write", { file_path: path, content: path }));

async function open(path, options?) {
  const { session, close } = await openSession(path, options);
  onTestFinished(close);
  return session;
}

it.each([{}, { folder: "5e55104a" }, { under: "agent", folder: `${TASK}_g2` }, { app: "Claude-3p" }])(
  "has a task's title and folder, also in its raw files, and nothing else of its metadata: %j",
  async (place) => {
    const [home, copy] = [scratchDir(), scratchDir()];
    const { path } = coworkTask(home, TALK, { title: "Sort receipts" }, place);
    expect(await cowork.discover({ home })).toMatchObject({ sessions: [{ locator: path }], problems: [] });
    const copies = [];
    for (const { name, read } of await cowork.rawFiles(path, { home })) {
      const chunks = [];
      for await (const chunk of read()) chunks.push(chunk);
      copies.push(put(join(copy, name), Buffer.concat(chunks)));
    }
    expect(copies).toHaveLength(2);
    expect(Object.keys(JSON.parse(readFileSync(copies[1], "utf8")))).toEqual([
      "title",
      "userSelectedFolders",
      "folderMountNames",
    ]);
    for (const session of [await open(path), await open(copies[0])]) {
      expect(session.header).toMatchObject({ title: "Sort receipts", cwd: "/srv/app", origin: { source: "cowork" } });
      expect(fileOf(session)).not.toContain("hunter2");
    }
  },
);

it("opens without its metadata, and names damaged metadata without quoting it", async () => {
  const home = scratchDir();
  const { path, metadata } = coworkTask(home, TALK);
  const onProblem = vi.fn();
  writeFileSync(metadata, '{"emailAddress": hunter2');
  expect(outline(await open(path, { onProblem }))).toEqual(["user: go", "assistant: ok"]);
  rmSync(metadata);
  expect((await open(path, { onProblem })).header.cwd).toBe("");
  expect(onProblem.mock.calls).toMatchObject([
    [{ place: metadata, cause: "the task's metadata is cut short or damaged" }],
  ]);
  expect(await cowork.rawFiles(path, { home })).toHaveLength(1);
});

it("gives a renamed task another stamp", async () => {
  const home = scratchDir();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  const { metadata } = coworkTask(home, TALK);
  const stamp = async () => (await cowork.discover({ home })).sessions[0].stamp;
  const before = await stamp();
  writeFileSync(metadata, '{"title":"Renamed"}');
  expect(new Set([before, await stamp(), undefined]).size).toBe(3);
});

it("gives a call the user's path, also in a subagent, and leaves what it wrote", async () => {
  const { path } = coworkTask(scratchDir(), ranIn(VM, [claude.user("go"), write("c1", `${VM}/mnt/app/a.md`)]));
  const inner = [claude.user("look"), write("c2", `${VM}/mnt/app/b.md`)].map((one) => ({ ...one, isSidechain: true }));
  put(join(dirname(path), ID, "subagents/agent-a1.jsonl"), jsonl(ranIn(VM, inner)));
  const session = await open(path);
  expect(messagesOf(session, "assistant")[0].content[0].arguments).toEqual({
    file_path: "/srv/app/a.md",
    content: `${VM}/mnt/app/a.md`,
  });
  expect(JSON.stringify(subagentsOf(session))).toContain('"file_path":"/srv/app/b.md"');
});

const MOUNTS = mountsOf({
  userSelectedFolders: [
    "/srv/app",
    "/a/docs",
    "/b/docs",
    "/c/docs",
    "/a/outputs",
    "/My Files/tax",
    "/a/old notes",
    "C:\\work\\site",
  ],
  folderMountNames: { "/c/docs": "c--docs" },
});

it.each([
  ["app", "/srv/app"],
  ["app/a b.md", "/srv/app/a b.md"],
  ["c--docs/a", "/c/docs/a"],
  ["site/css/a.css", "C:\\work\\site\\css\\a.css"],
  ...["docs/a", "outputs/a", "apple/a", "app 2/a", "app/../docs/a"].map((path) => [path, `${VM}/mnt/${path}`]),
])("takes the mounted %s for %s", (path, expected) => expect(hostPath(`${VM}/mnt/${path}`, MOUNTS)).toBe(expected));

it.each([
  ["cd ~/app && ls ~/app/a", "cd /srv/app && ls /srv/app/a"],
  ["cat \"~/tax/a\" '~/old notes/b'", "cat \"/My Files/tax/a\" '/a/old notes/b'"],
  ...["cat ~/tax/a", "ls ~/apple ~/app\\ 2", "ls /backup~/app"].map((command) => [command, command]),
])("takes the command %s for %s", (...pair) => {
  const [command, expected] = pair.map((text) => text.replaceAll("~", `${VM}/mnt`));
  expect(hostCommand(command, MOUNTS)).toBe(expected);
});

it("takes the list of uploads out of a prompt, and reads the VM's exit code", async () => {
  const uploads = "<uploaded_files>\n<file><file_path>a.pdf</file_path></file>\n</uploaded_files>";
  const session = await load(
    "cowork",
    ranIn(VM, [
      claude.user(`${uploads}\n\nSum it`),
      claude.reply("m1", claude.use("c1", "mcp__workspace__bash")),
      claude.result("c1", "Exit code 2", {}, { is_error: true }),
      claude.user(uploads),
    ]),
  );
  expect(outline(session)).toEqual([
    `injected: ${uploads}`,
    "user: Sum it",
    "assistant: [c1]",
    "c1: Exit code 2",
    `user: ${uploads}`,
  ]);
  expect(messagesOf(session, "toolResult")[0].details).toEqual({ exitCode: 2 });
});

it("looks in the folders that Windows gives an app from its store", () => {
  const home = scratchDir();
  const cache = dirname(put(join(home, "AppData/Local/Packages/Claude_abc/LocalCache/file"), ""));
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const apps = [join(home, "AppData/Roaming/Claude"), join(cache, "Roaming/Claude"), join(cache, "Local/Claude-3p")];
  expect(storesIn({ home })).toEqual(expect.arrayContaining(apps.map((app) => join(app, "local-agent-mode-sessions"))));
});
