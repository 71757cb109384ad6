import { join } from "node:path";
import { expect } from "vitest";
import { it } from "./harness/machine.ts";
import { TOKENS } from "./harness/protocols/protocol.ts";

/** Its command needs Node 22. */
const QWEN = ["sh", "-c", 'exec node24 "$(command -v qwen)" "$@"', "sh", "--yolo"];
const SETTINGS = {
  security: { auth: { selectedType: "anthropic" } },
  model: { name: "claude-sonnet-4-6" },
  privacy: { usageStatisticsEnabled: false },
  // It would make requests of its own in the background.
  memory: { enableManagedAutoMemory: false },
};

it("reads what Qwen Code wrote, and gives the command that resumes it", async ({ machine }) => {
  machine.env.PATH = `${machine.env.PATH}:${process.env.PATH}`;
  machine.write(".qwen/settings.json", SETTINGS);
  const args = { file_path: join(machine.project, "a.txt"), content: "the answer is forty-two\n" };
  machine.mock.script({ text: "Writing.", call: { name: "write_file", args } }, { text: "Written." });
  expect(await machine.run([...QWEN, "-p", "write-for-me"])).toMatchObject({ status: 0 });

  const json = async (...args) => JSON.parse((await machine.baton(...args, "--json")).stdout);
  const rows = await json("list");
  expect(rows).toMatchObject([{ source: "qwen", cwd: machine.project, title: "write-for-me", messageCount: 4 }]);
  const { id } = rows[0];
  const [check, usage, blame, resume] = await Promise.all([
    json("check", id),
    json("usage"),
    json("blame", "a.txt"),
    json("resume", id),
  ]);
  expect(check).toMatchObject({ problems: [], notes: [] });
  expect(usage.total).toMatchObject({ input: 2 * TOKENS.input, output: 2 * TOKENS.output });
  expect(JSON.stringify(blame)).toContain(id);

  expect(await machine.run([...QWEN, ...resume.command.split(" ").slice(1), "-p", "again"])).toMatchObject({
    status: 0,
  });
  expect(JSON.stringify(machine.mock.requests.at(-1).body.messages)).toMatch(/write-for-me.*Written\..*again/s);
});
