import type { IncomingMessage } from "node:http";
import { ReadableStream } from "node:stream/web";
import { ProxyError, proxyAgent } from "./proxy.ts";

const SILENCE_MS = 10 * 60_000;

/**
 * Sends one request to a model. Node's `fetch` knows no proxy, spends a tenth of a second and 40 MB compiling its
 * parser, gives up on a server that reads a long prompt for five minutes, and follows redirects with the history.
 */
export async function httpPost(url: URL, init: RequestInit, proxy: URL | undefined): Promise<Response> {
  const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const sentHeaders: Record<string, string> = {};
  new Headers(init.headers).forEach((value, name) => {
    sentHeaders[name] = value;
  });
  const options = {
    method: "POST",
    headers: sentHeaders,
    signal: init.signal ?? undefined,
    timeout: SILENCE_MS,
    agent: proxy ? await proxyAgent(url, proxy) : false,
  };
  const incoming = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request(url, options, resolve);
    outgoing.on("timeout", () => outgoing.destroy(new Error("timed out")));
    // The agent hands on a proxy's refusal to connect as if the server had said it.
    outgoing.on("proxyConnect", ({ statusCode }: IncomingMessage) => {
      if (statusCode !== 200 && Number(statusCode) < 500) reject(new ProxyError(`the proxy answered ${statusCode}`));
    });
    outgoing.on("error", (cause) => reject(new TypeError("fetch failed", { cause })));
    outgoing.end(init.body as string);
  });
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const body = ReadableStream.from(chunksOf(incoming)) as ConstructorParameters<typeof Response>[0];
  return new Response(body, { status: incoming.statusCode, headers });
}

async function* chunksOf(incoming: IncomingMessage): AsyncGenerator<Buffer> {
  try {
    yield* incoming;
  } catch (cause) {
    // pi-ai knows a failure worth retrying by its words, and Node's word here is only "aborted".
    throw new Error("connection closed", { cause });
  }
}
