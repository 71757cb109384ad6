import { createServer } from "node:http";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { proxyFor } from "../src/models/proxy.ts";
import { startAgent } from "./harness.ts";
import { historyOf, mockModel, PROTOCOLS, refusal } from "./mock-model.ts";

it.each([
  [{ "retry-after-ms": "20", "retry-after": "9" }, "0.02"],
  [{ "retry-after": "Wed, 21 Oct 2015 07:28:42 GMT", date: "Wed, 21 Oct 2015 07:28:00 GMT" }, "42"],
  [{ "retry-after": "Wed, 21 Oct 2015 07:28:42 GMT" }, "0"],
  [{ "retry-after": "-5" }, "1"],
  [{ "retry-after": "soon" }, "1"],
])("waits as %j says", async (headers, seconds) => {
  const agent = await startAgent(await mockModel(refusal(429, "Slow down", headers)));
  const notice = agent.next("notice");
  void agent.session.prompt("go");
  expect((await notice).message).toContain(`(retry 1 of 5 in ${seconds} s)`);
});

it.each([
  [429, "You exceeded your current quota, please check your plan and billing details."],
  [400, "Your credit balance is too low to access the API."],
  [400, "You have reached your specified API usage limits."],
  [402, "Pay up"],
  [429, "Quota exceeded for GenerateRequestsPerDayPerProject and GenerateRequestsPerMinute"],
])("does not retry a quota (%i %s), and suggests a hand-off", async (status, words) => {
  const mock = await mockModel(refusal(status, words));
  const { error } = await (await startAgent(mock)).session.prompt("go");
  expect(error).toMatch(/^The quota or credit at .* is used up: .*\n.*\/handoff/);
  expect(mock.requests).toHaveLength(1);
});

it("retries a limit per minute, whatever it is called", async () => {
  const mock = await mockModel(refusal(429, "Quota exceeded for requests per minute. See your billing page."));
  expect((await (await startAgent(mock)).session.prompt("go")).reply).toBe("ok");
});

describe.each(PROTOCOLS)("a reply that stops at its length with nothing, over %s", (protocol) => {
  const empty = (tokens = 0) => ({
    content: "",
    finishReason: "length",
    usage: { output_tokens: tokens, completion_tokens: tokens },
  });

  it("is an overflow: the context is compacted and the request sent again", async () => {
    const mock = await mockModel("long ".repeat(2000), empty());
    mock.fallback = ({ body }) => (body.tools?.length ? "at last" : "the gist");
    const { session } = await startAgent(mock, { protocol });
    await session.prompt("first");
    expect(await session.prompt("second")).toEqual({ status: "done", reply: "at last" });
    expect(historyOf(mock.requests.at(-1))).toEqual([expect.stringContaining("the gist"), "user: second"]);
  });

  it("fails if there is nothing to compact, or if thinking took it all", async () => {
    const { session } = await startAgent(await mockModel(empty(), empty(9000)), { protocol });
    expect((await session.prompt("go")).error).toMatch(/^The context left no room for a reply\nIt does not fit/);
    expect((await session.prompt("go")).error).toMatch(/while thinking\n.*Lower \/thinking/);
  });
});

describe("behind a proxy", () => {
  // The model library also looks at the real environment.
  beforeEach(() => {
    for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, "");
  });
  afterEach(() => vi.unstubAllEnvs());

  it.each(PROTOCOLS)("a request over %s goes through it, with its password", async (protocol) => {
    const proxy = await mockModel("through");
    const env = { HTTP_PROXY: proxy.url.replace("//", "//me:p%40ss@") };
    const { session } = await startAgent({ url: "http://models.invalid" }, { protocol, env });
    expect((await session.prompt("go")).reply).toBe("through");
    expect(proxy.requests[0].path).toMatch(/^http:\/\/models.invalid\/v1\//);
    expect(proxy.requests[0].headers["proxy-authorization"]).toBe(`Basic ${btoa("me:p@ss")}`);
  });

  it("https is tunnelled, and a refusal is the proxy's, not the key's", async () => {
    const asked = [];
    const proxy = createServer().on("connect", (request, socket) => {
      asked.push([request.url, request.headers["x-api-key"]]);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void proxy.close());
    const host = `127.0.0.1:${proxy.address().port}`;
    const env = { https_proxy: `http://me:hunter2@${host}` };
    const { session } = await startAgent({ url: "https://models.invalid" }, { protocol: "anthropic", env });
    const { error } = await session.prompt("go");
    expect(error).toContain(
      `Cannot reach anthropic through the proxy ${host}: the proxy answered 403\nCheck HTTPS_PROXY`,
    );
    expect(asked).toEqual([["models.invalid:443", undefined]]);
  });

  it("NO_PROXY and this machine go direct, and an unusable address is named without its password", () => {
    const env = { HTTP_PROXY: "proxy.invalid:3128", NO_PROXY: ".corp.invalid" };
    const hosts = ["models.invalid", "llm.corp.invalid", "localhost:11434", "127.0.0.1", "[::1]"];
    expect(hosts.filter((host) => proxyFor(new URL(`http://${host}`), env))).toEqual(["models.invalid"]);
    const socks = { HTTP_PROXY: "socks5://me:hunter2@proxy.invalid" };
    expect(() => proxyFor(new URL("http://models.invalid"), socks)).toThrow(/^the proxy's address .* not supported$/);
  });
});
