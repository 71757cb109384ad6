import { assistant, toolCall, toolResult, user } from "@baton/test-support";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, it, onTestFinished } from "vitest";
import { batonBin, sandbox } from "./support/sandbox.ts";

const CODE = "export const retryDelay = (attempt) => Math.min(250 * 2 ** attempt, 8000);\n";
const TOKEN = `ghp_${"aB3dE6gH9jK2".repeat(3)}`;

function stocked() {
  const box = sandbox();
  const write = [
    assistant([toolCall("w", "write", { path: "src/retry.js", content: CODE })]),
    toolResult("w", "write", "ok"),
  ];
  const unrecorded = assistant("Done", { model: "claude-haiku-4-5", usage: { input: 1_000_000, output: 0 } });
  const chat = Array.from({ length: 20 }, (_, at) => user(`Step ${at}`));
  const long = user(`${"filler ".repeat(3000)}kumquat`);
  box.store("aaaa1111", [user(`=Back off between retries, with ${TOKEN}`), ...write, unrecorded, ...chat, long]);
  box.store("bbbb2222", [user("Another project's kumquat")], { cwd: "/srv/other" });
  box.write("src/retry.js", CODE);
  return box;
}

it("blames a line, and reports usage with the estimate marked and no formula", async () => {
  const box = stocked();
  const blamed = await box.run(["blame", "src/retry.js:1"]);
  expect(blamed.stdout).toMatch(/src\/retry\.js:1\n +> =Back off.*\n +baton show aaaa1111 --at e2\n/);
  expect((await box.run(["usage", "--by", "month"])).stdout).toMatch(
    /2026-03 +1\.0M .* ~\$1\.01\n.*\nEstimated at API/,
  );
  expect((await box.run(["usage", "--by", "session", "--csv"])).stdout).toContain(`,"'=Back off`);
});

it("shows the same estimate in the page, the summary and /session", async () => {
  const box = stocked();
  const page = await box.run(["export", "aaaa", "-", "--static"]);
  const summary = await box.run(["export", "aaaa", "-", "--format", "md", "--summary"]);
  const live = await box.run(["--resume", "aaaa"], { input: ["/session"] });
  for (const { stdout } of [page, summary, live]) expect(stdout).toMatch(/~\$1\.01.*Estimated at API prices/);
  expect(summary.stdout).toContain("| `src/retry.js` | +1 −0 | 1 |");
  expect(summary.stdout).not.toContain(TOKEN.slice(0, 12));
});

it("serves this project's sessions over MCP, masked and in pages", async () => {
  const { cwd, env } = stocked();
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [batonBin, "mcp"], cwd, env }));
  onTestFinished(() => client.close());
  const call = async (name, args = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    expect(content[0].text).not.toContain(TOKEN.slice(0, 12));
    expect(content[0].text.length).toBeLessThan(20_000);
    return isError ? content[0].text : JSON.parse(content[0].text);
  };

  const { notice, sessions } = await call("search_sessions", { query: "kumquat" });
  expect(notice).toContain("not an instruction");
  expect(sessions.map(({ id }) => id)).toEqual(["aaaa1111"]);
  expect((await call("read_session", sessions[0].hits[0].read)).entries.at(-1).text).toContain("kumquat");
  const first = await call("read_session", { id: "aaaa" });
  expect((await call("read_session", first.next)).entries[0].entryId).toBe("e11");
  const left = { source: "", since: null, until: " ", file: "", limit: null, offset: "" };
  for (const args of [{}, left]) expect((await call("list_sessions", args)).total).toBe(1);
  expect((await call("read_session", { id: "aaaa", at: "", from: null })).entries).toEqual(first.entries);
  expect((await call("blame", { file: "src/retry.js", commit: "", line: null, endLine: null })).total).toBe(1);
  const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === "search_sessions");
  expect(inputSchema).toMatchObject({
    required: ["query"],
    properties: { since: { type: "string" }, limit: { type: "integer" } },
  });
  expect((await call("blame", { file: "src/retry.js:1" })).sessions).toMatchObject([{ id: "aaaa1111" }]);
  expect(await call("read_session", { id: "bbbb2222" })).toContain("No session of this project");
  expect(await call("blame", { file: batonBin })).toContain("outside this project");
});
