import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const REPLY = "The mock has answered.";

export interface MockModel {
  baseUrl: string;
  /** The bodies of the requests since this was last called. */
  takeRequests(): string[];
}

/** A chat-completions server on loopback that answers at once, so that its own time counts for nothing. */
export async function startMockModel(): Promise<MockModel> {
  const requests: string[] = [];
  const chunk = (delta: object, finish_reason: string | null): string =>
    `data: ${JSON.stringify({ id: "1", object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  const server = createServer(async (request, response) => {
    requests.push(await text(request));
    response.writeHead(200, { "content-type": "text/event-stream", connection: "close" });
    response.end(`${chunk({ role: "assistant", content: REPLY }, null)}${chunk({}, "stop")}data: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = server.address() as AddressInfo;
  return { baseUrl: `http://127.0.0.1:${port}/v1`, takeRequests: () => requests.splice(0) };
}
