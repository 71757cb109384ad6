import type { Row, Update } from "../shapes.ts";

const STOPPED = "The server is not answering. Run baton serve again, and open the new link that it prints.";

const token = new URLSearchParams(location.search).get("token");

export const pathOf = ({ agent, id, author, isFetched }: Row): string =>
  `/session/${encodeURIComponent(isFetched ? `${agent}@${author}` : agent)}/${encodeURIComponent(id)}`;

/** With a `body` it is an action. Throws the server's own words. */
export function request(
  path: string,
  { body, signal }: { body?: object; signal?: AbortSignal } = {},
): Promise<Response> {
  return ask(`/api${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, ...(body && { "Content-Type": "application/json" }) },
    body: body && JSON.stringify(body),
    signal,
  });
}

/** The HTML of a page, whose address has its own token. */
export const pageAt = async (url: string): Promise<string> => (await ask(url)).text();

async function ask(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options).catch(stopped);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const post = async <Answer>(path: string, body: object): Promise<Answer> =>
  (await request(path, { body })).json();

/** The lines of an answer as they arrive. */
export async function* updatesFrom<Answer>(path: string, signal: AbortSignal): AsyncGenerator<Update<Answer>> {
  const { body } = await request(path, { signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; reader; ) {
    const { done, value } = await reader.read().catch(stopped);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

function stopped(): never {
  throw new Error(STOPPED);
}
