import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { it, Machine } from "./harness/machine.ts";

it.for([
  ["claude-code", "claude-code"],
  ["codex", "codex"],
  ["opencode", "opencode"],
  ["opencode", "opencode2"],
])("a session of %s is restored into another home, and %s resumes it", async ([agent, successor], { machine }) => {
  machine.mock.script({ text: "The walrus is in the attic." });
  await machine.prompt(agent, "Where is the walrus?");
  const [{ id, path }] = JSON.parse((await machine.baton("list", "--json")).stdout);
  const original = agent === "opencode" ? undefined : readFileSync(path);
  const archive = join(machine.home, "archive");
  expect(await machine.baton("backup", "--to", archive, "--no-encrypt")).toMatchObject({ status: 0, stderr: "" });
  for (const store of [".claude", ".codex", ".local", ".xcsh", "project"]) {
    rmSync(join(machine.home, store), { recursive: true, force: true });
  }

  const other = new Machine();
  onTestFinished(() => other.stop());
  await other.start();
  other.choose(successor);
  const map = `${machine.project}=${other.project}`;
  const restored = await other.baton("restore", "--all", "--from", archive, "--map", map, "--json");
  expect(restored).toMatchObject({ status: 0, stderr: "" });
  if (original) expect(readFileSync(JSON.parse(restored.stdout)[0].files[0].path)).toEqual(original);

  const { body } = await other.prompt(successor, "And now?", id);
  expect(JSON.stringify(body)).toMatch(/Where is the walrus\?.*The walrus is in the attic\..*And now\?/s);
});
