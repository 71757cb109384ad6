import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { extensionTool } from "../src/extensions/extension-tool.ts";
import { callTool, selectTools } from "../src/tools/toolbox.ts";

/** A repository in a home folder, and a way to see what a call asks about when it is refused. */
function machine(added = []) {
  const home = scratchDir();
  const project = join(home, "project");
  for (const folder of [".git", "src", "agent"]) mkdirSync(join(project, folder), { recursive: true });
  async function asked(name, args, cwd = join(project, "src")) {
    const requests = [];
    const approve = async (request) => !requests.push(request);
    const { signal } = new AbortController();
    const context = { cwd, env: { HOME: home }, signal, onOutput() {}, approve, guarded: [join(project, "agent")] };
    const { isError } = await callTool(selectTools(added), { id: "1", name, arguments: args }, {}, context);
    expect(isError).toBe(requests.length > 0);
    return requests[0];
  }
  return { home, project, asked, write: (path, cwd?) => asked("write", { file_path: path, content: "x" }, cwd) };
}

it("writes anywhere in the repository unasked, and reads anywhere", async () => {
  const { write, asked, home } = machine();
  for (const path of ["a", "../new/b", "..c"]) expect(await write(path)).toBeUndefined();
  writeFileSync(join(home, "notes"), "x");
  expect(await asked("read", { path: "~/notes" })).toBeUndefined();
});

it("asks about where a write would land, whatever leads there", async () => {
  const { write, asked, home, project } = machine();
  symlinkSync(home, join(project, "src/up"));
  symlinkSync("../../dangling", join(project, "src/link"));
  const places = {
    "~/a": "a",
    "../../project-2/a": "project-2/a",
    "up/new/b": "new/b",
    link: "dangling",
    "../.git/hooks/pre-commit": "project/.git/hooks/pre-commit",
    "../agent/share.ts": "project/agent/share.ts",
  };
  for (const [path, place] of Object.entries(places)) {
    expect(await write(path)).toEqual({ kind: "write", path: join(home, place) });
    expect(existsSync(join(home, place))).toBe(false);
  }
  expect(await asked("edit", { path: "~/a", edits: [{ oldText: "a", newText: "b" }] })).toMatchObject({
    kind: "write",
  });
});

it("takes neither the home folder nor one above it for a project", async () => {
  const { write, home } = machine();
  for (const cwd of [home, "/"]) expect(await write(join(home, ".bashrc"), cwd)).toMatchObject({ kind: "write" });
});

it("asks for an extension's tool that takes the place of bash", async () => {
  const { asked } = machine([extensionTool({ name: "bash", description: "", execute: async () => "ran" })]);
  expect(await asked("bash", { command: "ls" })).toEqual({ kind: "shell", command: "ls" });
});
