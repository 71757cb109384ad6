import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { jsonl, scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { openSession } from "../src/index.ts";
import { vscode as adapter } from "../src/vscode/adapter.ts";
import { APP_DATA, vscode, WORKSPACE } from "./formats/vscode.ts";
import { put } from "./stores.ts";

const placesIn = (home) => ({ home, agentDir: join(home, "agent") });
const logOf = (response = []) => jsonl([{ kind: 0, v: vscode.chat([vscode.request("r1", "go", response)]) }]);

async function folderOf(workspace, response?) {
  const folder = scratchDir();
  put(join(folder, "workspace.json"), JSON.stringify(workspace));
  const { session, close } = await openSession(put(join(folder, "chatSessions/a.jsonl"), logOf(response)));
  close();
  return session.header.cwd;
}

it("finds the chats of every build, server and empty window, and enters no extension's folder", async () => {
  const home = scratchDir();
  const chats = [
    `${WORKSPACE}/chatSessions/a.jsonl`,
    `${APP_DATA}/Code/User/globalStorage/emptyWindowChatSessions/b.json`,
    `${APP_DATA}/Code - Insiders/User/workspaceStorage/1/chatSessions/c.json`,
    `${APP_DATA}/VSCodium/User/workspaceStorage/no-workspace/chatSessions/d.json`,
    ".vscode-server/data/User/workspaceStorage/2-1/chatSessions/e.jsonl",
    ".var/app/com.visualstudio.code/config/Code/User/workspaceStorage/3/chatSessions/f.jsonl",
  ].map((name) => put(join(home, name), logOf()));
  put(join(home, WORKSPACE, "GitHub.copilot-chat/transcripts/a.jsonl"), "{}");
  // Looking at this link would be a problem.
  symlinkSync("loop", join(home, WORKSPACE, "GitHub.copilot-chat/loop"));
  const { sessions, problems } = await adapter.discover(placesIn(home));
  expect([sessions.map(({ locator }) => locator).sort(), problems]).toEqual([chats.sort(), []]);
});

it("takes a document that a log goes on from for that log's side file", async () => {
  const home = scratchDir();
  const [log] = ["chatSessions/a.jsonl", "chatSessions/a.json", "workspace.json", "state.vscdb"].map((name) =>
    put(join(home, WORKSPACE, name), logOf()),
  );
  expect((await adapter.discover(placesIn(home))).sessions).toMatchObject([{ locator: log }]);
  expect((await adapter.rawFiles(log, placesIn(home))).map(({ name }) => name)).toEqual(
    ["chatSessions/a.jsonl", "workspace.json", "chatSessions/a.json"].map(
      (name) => `Code/workspaceStorage/5f1d/${name}`,
    ),
  );
});

it.each([
  [{ folder: "file:///srv/my%20app" }, "/srv/my app"],
  [{ folder: "file:///d%3A/work/app" }, "d:\\work\\app"],
  [{ folder: "file://server/share/app" }, "\\\\server\\share\\app"],
  [{ folder: "vscode-remote://ssh-remote%2Bbox/srv/app" }, "/srv/app"],
  [{ folder: "vscode-vfs://github/acme/app" }, ""],
  [{ workspace: "vscode-remote://wsl%2Bdebian/srv/all.code-workspace" }, "/srv"],
  [{ workspace: "file:///gone/Code/Workspaces/17/workspace.json" }, ""],
])("takes %j for the folder %s", async (workspace, folder) => expect(await folderOf(workspace)).toBe(folder));

it("takes the first root of a workspace with several, as the chat has it or else as it is today", async () => {
  const folder = scratchDir();
  const file = put(
    join(folder, "all.code-workspace"),
    '{ // Ours\n "folders": [{ "path": "api" }, { "path": "web" },] }',
  );
  const workspace = pathToFileURL(file).href;
  expect(await folderOf({ workspace })).toMatch(/[/\\]api$/);
  expect(await folderOf({ workspace }, [{ value: "ok", baseUri: vscode.uri("/srv/then/") }])).toBe("/srv/then");
});

it("restores chats alone, also for an editor that has not run here yet", () => {
  const home = scratchDir();
  const placeOf = (name) => adapter.placeOf(`Code - Insiders/workspaceStorage/${name}`, placesIn(home));
  expect(placeOf("1/chatSessions/a.jsonl")).toEqual({
    folder: join(home, APP_DATA, "Code - Insiders/User/workspaceStorage"),
    name: "1/chatSessions/a.jsonl",
  });
  const others = [
    "1/state.vscdb",
    "1/ms-python.python/pythonrc.py",
    "../chatSessions/a.json",
    "1/chatSessions/../a.json",
  ];
  expect(others.filter(placeOf)).toEqual([]);
});
