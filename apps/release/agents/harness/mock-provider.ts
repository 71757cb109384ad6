import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { anthropic } from "./protocols/anthropic.ts";
import { gemini } from "./protocols/gemini.ts";
import type { Json, Reading, Reply } from "./protocols/protocol.ts";
import { responses } from "./protocols/responses.ts";

const MAX_REQUEST_BYTES = 20e6;

export interface Request extends Reading {
  body: Json;
}

/** Speaks the Anthropic, OpenAI and Gemini protocols on loopback, and refuses what those providers refuse. */
export class MockProvider {
  /** The conversation's requests. Side requests, such as one for a title, offer no tools and are not here. */
  readonly requests: Request[] = [];
  /** Each rule that a request broke. Such a request was answered with status 400. */
  readonly refusals: string[] = [];
  readonly #script: Reply[] = [];
  readonly #server = createServer((request, response) => this.#answer(request, response));
  #serial = 0;

  /** Returns the base URL. */
  async start(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  /** Queues the model's next replies. After them it says "Done." */
  script(...replies: Reply[]): void {
    this.#script.push(...replies);
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? "", "http://mock");
    const protocol = [anthropic, responses, gemini].find(({ path }) => path.test(pathname));
    const sent = await readText(request).catch(() => "");
    if (!protocol || !sent) return send(response, 404, { error: { message: "Not found" } });

    const broken: string[] = [];
    const rule = (holds: unknown, otherwise: string): void => void (holds || broken.push(otherwise));
    const body = JSON.parse(sent, (_, value) => {
      rule(typeof value !== "string" || value.isWellFormed(), "text has half a surrogate pair");
      return value;
    });
    rule(Buffer.byteLength(sent) <= MAX_REQUEST_BYTES, "the request is too large");
    const reading = protocol.read(body, rule);
    const isConversation = reading.tools.size > 0;
    if (isConversation) this.requests.push({ ...reading, body });
    this.refusals.push(...broken);
    if (broken.length > 0) {
      return send(response, 400, {
        type: "error",
        error: { type: "invalid_request_error", code: 400, message: broken[0] },
      });
    }

    const reply = (isConversation && this.#script.shift()) || { text: "Done." };
    const serial = ++this.#serial;
    if (!body.stream && !pathname.includes(":stream")) return send(response, 200, protocol.whole(reply, serial, body));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of protocol.events(reply, serial, body)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }
}

function send(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}
