import { existsSync, readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { LLMock } from "@copilotkit/aimock";
import { expect, onTestFinished } from "vitest";

export const PROTOCOLS = ["openai", "anthropic"];

export const call = (name, args, id?) => ({ toolCalls: [{ name, arguments: JSON.stringify(args), id }] });
export const refusal = (status, message, headers = { "retry-after": "0" }) => ({ status, headers, error: { message } });

/**
 * aimock on loopback, behind a relay that keeps each request as it was sent (aimock's journal rewrites them).
 * It gives the replies of `script` in order, then "ok". A reply is a string, or an aimock response whose `options`
 * pace or break the stream.
 */
export async function mockModel(...script) {
  const aimock = new LLMock({ host: "127.0.0.1", port: 0, chunkSize: 10 });
  await aimock.start();
  const mock = { url: "", requests: [], script, fallback: (_request) => "ok" };
  const relay = createServer(async (incoming, outgoing) => {
    const bytes = Buffer.concat(await incoming.toArray());
    const { url: path, method, headers } = incoming;
    const request = { path, headers, body: JSON.parse(bytes.toString()) };
    mock.requests.push(request);
    const next = script.shift() ?? mock.fallback(request);
    const { options, headers: wait, ...response } = typeof next === "string" ? { content: next } : next;
    aimock.clearFixtures().addFixture({ match: { predicate: () => true }, response, ...options });
    const onward = forward(
      aimock.url + path.replace(/^http:..[^/]+/, ""),
      { method, headers, agent: false },
      (answer) => {
        outgoing.writeHead(answer.statusCode, { "content-type": answer.headers["content-type"], ...wait });
        answer.on("error", () => outgoing.destroy()).pipe(outgoing);
      },
    );
    onward.on("error", () => outgoing.destroy()).end(bytes);
    outgoing.on("close", () => onward.destroy());
  });
  await new Promise((resolve) => relay.listen(0, "127.0.0.1", resolve));
  mock.url = `http://127.0.0.1:${relay.address().port}`;
  onTestFinished(async () => {
    relay.close().closeAllConnections();
    await aimock.stop();
  });
  return mock;
}

/** A made-up key, always together with the URL that keeps it on loopback. */
export const anthropicEnv = (mock) => ({ ANTHROPIC_API_KEY: "made-up-anthropic", ANTHROPIC_BASE_URL: mock.url });
export const openaiEnv = (mock) => ({ OPENAI_API_KEY: "made-up-openai", OPENAI_BASE_URL: `${mock.url}/v1` });

const blocks = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []));
const textOf = (content) =>
  blocks(content)
    .map((block) => block.text ?? `<${block.type}>`)
    .join("\n");

/** A request's conversation in one form for both protocols. */
function steps({ body }) {
  return body.messages.flatMap((message) => {
    const { role, content } = message;
    if (role === "system") return [];
    if (role === "tool") return [{ kind: "result", id: message.tool_call_id, text: textOf(content) }];
    const own = blocks(content).flatMap((block) => {
      if (block.type === "tool_use") return { kind: "call", id: block.id, text: block.name };
      if (block.type === "tool_result") return { kind: "result", id: block.tool_use_id, text: textOf(block.content) };
      return block.type === "thinking" ? [] : { kind: role, text: textOf([block]) };
    });
    return [
      ...own,
      ...(message.tool_calls ?? []).map((one) => ({ kind: "call", id: one.id, text: one.function.name })),
    ];
  });
}

/** Lines such as "user: hi", "call: bash", "result: done". */
export const historyOf = (request) => steps(request).map(({ kind, text }) => `${kind}: ${text}`);

export const systemOf = ({ body }) => textOf(body.system ?? body.messages[0].content);
export const toolsOf = ({ body }) => (body.tools ?? []).map((tool) => tool.name ?? tool.function.name);

/** The rules on which real providers refuse a request, and aimock does not. Returns the number of tool calls. */
export function expectValid(request) {
  const all = steps(request);
  const seen = new Set();
  const open = new Set();
  const faults = all[0]?.kind === "user" ? [] : ["does not start with the user"];
  for (const [index, { kind, id, text }] of all.entries()) {
    if (kind === "call") {
      if (seen.has(id) || !/^[\w-]{1,64}$/.test(id) || !/^[\w-]{1,64}$/.test(text)) faults.push(`bad call ${id}`);
      if (all[index - 1]?.kind === "result" && open.size > 0) faults.push(`unanswered before ${id}`);
      seen.add(id);
      open.add(id);
    } else if (kind === "result") {
      if (!open.delete(id)) faults.push(`orphan result ${id}`);
    } else if (!text.trim()) faults.push(`empty text at ${index}`);
    else if (kind === "user" && open.size > 0) faults.push(`unanswered at ${index}`);
  }
  expect([...faults, ...open]).toEqual([]);
  return seen.size;
}

/** A killed process stays as a zombie where nothing reaps it, as in some containers. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
