import { createServer } from "node:http";
import { Socket } from "node:net";
import { builtinModels } from "@earendil-works/pi-ai/providers/all";
import { expect, it, onTestFinished, vi } from "vitest";
import { Models } from "../src/index.ts";
import { FIRST_CHOICES } from "../src/models/models.ts";
import { startAgent } from "./harness.ts";
import { anthropicEnv, call, mockModel, openaiEnv } from "./mock-model.ts";

const NOWHERE = { url: "http://127.0.0.1:9" };

it("lists the models that have a key, without touching the network", async () => {
  const connect = vi.spyOn(Socket.prototype, "connect").mockImplementation(() => {
    throw new Error("no network");
  });
  onTestFinished(() => connect.mockRestore());
  const available = await new Models({ env: { ...anthropicEnv(NOWHERE), OPENAI_API_KEY: " " } }).available();
  expect(new Set(available.map((ref) => ref.provider))).toEqual(new Set(["anthropic"]));
  expect(await new Models({ env: {} }).available()).toEqual([]);
  expect(connect).not.toHaveBeenCalled();
});

it("offers Bedrock for keys, and never for settings that would start a search for credentials", async () => {
  const providers = async (env) => [...new Set((await new Models({ env }).available()).map((ref) => ref.provider))];
  const searches = {
    AWS_PROFILE: "work",
    AWS_CONTAINER_CREDENTIALS_RELATIVE_URI: "/made-up",
    AWS_CONTAINER_CREDENTIALS_FULL_URI: NOWHERE.url,
    AWS_WEB_IDENTITY_TOKEN_FILE: "made-up",
  };
  expect(await providers(searches)).toEqual([]);
  expect(await providers({ AWS_BEARER_TOKEN_BEDROCK: "made-up" })).toEqual(["amazon-bedrock"]);
});

it("does not follow a local server's redirect with the history", async () => {
  const elsewhere = await mockModel();
  const server = createServer((request, response) => {
    request.resume();
    response.writeHead(307, { location: `${elsewhere.url}/v1/chat/completions` }).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const agent = await startAgent({ url: `http://127.0.0.1:${server.address().port}` });
  expect((await agent.session.prompt("hi")).error).toContain("redirects to another address (307)");
  expect(elsewhere.requests).toEqual([]);
});

it("finds a model by full name or bare id, or says why not", async () => {
  const models = new Models({ env: anthropicEnv(NOWHERE), localServer: { baseUrl: NOWHERE.url, model: "org/tiny" } });
  const haiku = { provider: "anthropic", modelId: "claude-haiku-4-5" };
  expect([await models.find("anthropic/claude-haiku-4-5"), await models.find("claude-haiku-4-5")]).toEqual([
    haiku,
    haiku,
  ]);
  expect(await models.find("org/tiny")).toEqual({ provider: "local", modelId: "org/tiny" });
  await expect(models.find("gpt-4o")).rejects.toThrow("No key for openai/gpt-4o. Set OPENAI_API_KEY.");
  await expect(models.find("google/gemini-2.5-pro")).rejects.toThrow("Set GEMINI_API_KEY.");
  await expect(models.find("haiku")).rejects.toThrow(/^Unknown model: haiku\nDid you mean anthropic\/claude-haiku/);
  expect(() => new Models({ env: {}, localServer: { baseUrl: "localhost:8080", model: "m" } })).toThrow("Not an http");
});

it("has first choices that pi-ai knows", () => {
  const known = builtinModels();
  expect(FIRST_CHOICES.filter(({ provider, modelId }) => !known.getModel(provider, modelId))).toEqual([]);
});

it("starts with the remembered model if it has a key, else with a first choice", async () => {
  const start = async (model) =>
    (await startAgent(NOWHERE, { protocol: "anthropic", defaults: { model } })).session.model;
  expect((await start({ provider: "anthropic", modelId: "claude-haiku-4-5" })).modelId).toBe("claude-haiku-4-5");
  expect(await start({ provider: "openai", modelId: "gpt-4o" })).toEqual(FIRST_CHOICES[0]);
});

it("sends a local server nothing of another provider's, and its own key if it has one", async () => {
  const mock = await mockModel();
  const others = {
    ...anthropicEnv(mock),
    ...openaiEnv(mock),
    OPENAI_ADMIN_KEY: "made-up-admin",
    OPENAI_ORG_ID: "made-up-org",
    OPENAI_CUSTOM_HEADERS: "X-Secret: made-up-header",
  };
  for (const [name, value] of Object.entries(others)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  await (await startAgent(mock, { env: others })).session.prompt("hi");
  await (await startAgent(mock, { env: { ...others, BATON_API_KEY: "own" } })).session.prompt("hi");
  expect(JSON.stringify(mock.requests)).not.toContain("made-up");
  expect(mock.requests.map((request) => request.headers.authorization)).toEqual(["Bearer none", "Bearer own"]);
  expect(Object.keys(mock.requests[0].body).sort()).toEqual(["messages", "model", "stream", "stream_options", "tools"]);
});

it("carries a session from Anthropic to OpenAI's own protocol, and prices the replies", async () => {
  const usage = { input_tokens: 1000, output_tokens: 100 };
  const mock = await mockModel(call("bash", { command: "echo hi" }), "first", { content: "second", usage });
  const agent = await startAgent(mock, { protocol: "anthropic", env: openaiEnv(mock) });
  await agent.session.prompt("one");
  await agent.session.setModel({ provider: "openai", modelId: "gpt-4o" });
  expect((await agent.session.prompt("two")).reply).toBe("second");
  const { path, headers, body } = mock.requests[2];
  expect([path, headers.authorization]).toEqual(["/v1/responses", "Bearer made-up-openai"]);
  const ids = (type) => body.input.filter((item) => item.type === type).map((item) => item.call_id);
  expect(ids("function_call")).toHaveLength(1);
  expect(ids("function_call_output")).toEqual(ids("function_call"));
  expect(agent.entries().at(-1).message.usage.cost.total).toBeCloseTo((1000 * 2.5 + 100 * 10) / 1e6, 8);
});
