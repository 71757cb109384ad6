import { printable } from "@baton/session-format";
import { type ChatModel, modelName } from "./chat-model.ts";

/** What was seen of a request below the model library. */
export interface Exchange {
  status?: number;
  retryAfterMs?: number;
  /** The system's code, such as ECONNREFUSED, if no response came. */
  networkError?: string;
}

export function watchedFetch(send: typeof fetch, exchange: Exchange): typeof fetch {
  return async (input, init) => {
    try {
      const response = await send(input, init);
      const retryAfter = response.headers.get("retry-after");
      exchange.status = response.status;
      if (retryAfter && Number(retryAfter) >= 0) exchange.retryAfterMs = Number(retryAfter) * 1000;
      return response;
    } catch (error) {
      const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
      exchange.networkError = cause?.code ?? cause?.message;
      throw error;
    }
  };
}

export interface Failure {
  cause: string;
  wayOut: string;
}

const AGAIN = "The prompt is saved; send any message to go on.";
const DETAIL_LENGTH = 300;

export function describeFailure(model: ChatModel, errorMessage: string, exchange: Exchange): Failure {
  const { server, keyVariable } = model;
  const { status = 0, networkError } = exchange;
  const detail = detailOf(errorMessage);
  if (networkError) {
    return { cause: `Cannot reach ${server} (${networkError})`, wayOut: `Check the server and the network. ${AGAIN}` };
  }
  if (status === 401 || status === 403) {
    return { cause: `${server} refused the key (${status}): ${detail}`, wayOut: `Check ${keyVariable}.` };
  }
  if (status === 404) {
    const wayOut = "Check the model's name and the URL, which usually ends in /v1.";
    return { cause: `${server} did not find ${model.ref.modelId} (404): ${detail}`, wayOut };
  }
  if (status === 429) return { cause: `${server} is limiting requests (429): ${detail}`, wayOut: AGAIN };
  if (status >= 300 && status < 400) {
    return { cause: `${server} redirects to another address (${status})`, wayOut: "Pass that one as --base-url." };
  }
  if (status >= 400) return { cause: `${server} answered with an error (${status}): ${detail}`, wayOut: AGAIN };
  if (status > 0) return { cause: `The reply from ${server} broke off: ${detail}`, wayOut: AGAIN };
  return { cause: `The request to ${modelName(model.ref)} failed: ${detail}`, wayOut: AGAIN };
}

/** The sentence inside a provider's error, which is often a status and a JSON body. */
function detailOf(errorMessage: string): string {
  const quoted = /"message"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(errorMessage.slice(0, 10 * DETAIL_LENGTH))?.[1];
  const sentence = quoted?.replace(/\\n/g, " ").replace(/\\(["\\/])/g, "$1") ?? errorMessage.replace(/^\d{3}:? /, "");
  return printable(sentence.slice(0, DETAIL_LENGTH)).replace(/\s+/g, " ").trim();
}
