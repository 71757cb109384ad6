import { printable } from "@baton/session-format";
import { type ChatModel, type Exchange, modelName } from "./chat-model.ts";

export interface Failure {
  cause: string;
  wayOut: string;
  /** Whether trying again may help. Undefined if only the words of the error can tell. */
  passing?: boolean;
}

const AGAIN = "The prompt is saved; send any message to go on.";
const ELSEWHERE = "/handoff AGENT carries the session on in another agent, and /model with another model.";
const DETAIL_LENGTH = 300;

const QUOTA =
  /quota|credit balance|insufficient.(balance|credits|funds)|(usage|spend(ing)?).?limit|out of budget|billing/i;
/** Google calls a limit per minute a quota too, and OpenAI's mentions billing. */
const SHORT_LIMIT = /per.?(min|second)/i;
const DAILY_LIMIT = /per.?day/i;

export function describeFailure(model: ChatModel, errorMessage: string, exchange: Exchange): Failure {
  const { server, keyVariable } = model;
  const { status = 0, networkError, proxy, proxyRefusal, retryAfterMs } = exchange;
  const detail = detailOf(errorMessage);
  const final = (cause: string, wayOut: string): Failure => ({ cause, wayOut, passing: false });
  const unreachable = `Cannot reach ${server}${proxy ? ` through the proxy ${proxy}` : ""}`;
  if (proxyRefusal) {
    const wayOut = "Check HTTPS_PROXY and HTTP_PROXY (http://USER:PASSWORD@HOST:PORT), or add the host to NO_PROXY.";
    return final(`${unreachable}: ${proxyRefusal}`, wayOut);
  }
  if (networkError && /CERT|_SIGNATURE/.test(networkError)) {
    const wayOut = "If your company signs its own certificates, set NODE_EXTRA_CA_CERTS to the file of its root.";
    return final(`${unreachable} (${networkError})`, wayOut);
  }
  if (networkError) {
    const wayOut = `Check the ${proxy ? "proxy" : "server"} and the network. ${AGAIN}`;
    return { cause: `${unreachable} (${networkError})`, wayOut };
  }
  if (isQuota(errorMessage, exchange)) {
    return final(`The quota or credit at ${server} is used up: ${detail}`, `The prompt is saved. ${ELSEWHERE}`);
  }
  if (status === 401 || status === 403) {
    return final(`${server} refused the key (${status}): ${detail}`, `Check ${keyVariable}.`);
  }
  if (status === 404) {
    const wayOut = "Check the model's name and the URL, which usually ends in /v1.";
    return final(`${server} did not find ${model.ref.modelId} (404): ${detail}`, wayOut);
  }
  if (status === 429) {
    const minutes = Math.ceil((retryAfterMs ?? 0) / 60_000);
    const wayOut = minutes > 1 ? `The prompt is saved. Wait ${minutes} minutes, or: ${ELSEWHERE}` : AGAIN;
    return { cause: `${server} is limiting requests (429): ${detail}`, wayOut, passing: true };
  }
  if (status >= 300 && status < 400) {
    return final(`${server} redirects to another address (${status})`, "Pass that one as --base-url.");
  }
  const answered = `${server} answered with an error (${status}): ${detail}`;
  if (status >= 500 || status === 408) return { cause: answered, wayOut: AGAIN, passing: true };
  if (status >= 400) {
    // The next message would carry the same history, and be refused too.
    return final(answered, "The prompt is saved. If the history is at fault, try /compact, /tree or /model.");
  }
  if (status > 0) return { cause: `The reply from ${server} broke off: ${detail}`, wayOut: AGAIN };
  return { cause: `The request to ${modelName(model.ref)} failed: ${detail}`, wayOut: AGAIN };
}

/** Whether the account has run out, rather than asked too fast. */
function isQuota(errorMessage: string, { status = 0, retryAfterMs }: Exchange): boolean {
  if (status === 402) return true;
  if (status >= 500 || !QUOTA.test(errorMessage)) return false;
  const endsSoon = SHORT_LIMIT.test(errorMessage) && !DAILY_LIMIT.test(errorMessage);
  return !endsSoon && !(retryAfterMs && retryAfterMs <= 60_000);
}

/** The sentence inside a provider's error, which is often a status and a JSON body. */
function detailOf(errorMessage: string): string {
  const quoted = /"message"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(errorMessage.slice(0, 10 * DETAIL_LENGTH))?.[1];
  const sentence = quoted?.replace(/\\n/g, " ").replace(/\\(["\\/])/g, "$1") ?? errorMessage.replace(/^\d{3}:? /, "");
  return printable(sentence.slice(0, DETAIL_LENGTH)).replace(/\s+/g, " ").trim();
}
