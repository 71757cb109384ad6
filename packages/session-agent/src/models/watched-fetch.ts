import type { Env, Exchange } from "./chat-model.ts";
import { httpPost } from "./http-post.ts";
import { ProxyError, proxyFor } from "./proxy.ts";

/** A `fetch` that goes through the proxy of `env`, and notes in `exchange` how it went. `direct` sends without one. */
export function watchedFetch(env: Env, exchange: Exchange, direct: "fetch" | "post"): typeof fetch {
  return async (input, init = {}) => {
    try {
      const url = new URL(input as string);
      const proxy = proxyFor(url, env);
      exchange.proxy = proxy?.host;
      const response = await (proxy || direct === "post" ? httpPost(url, init, proxy) : fetch(input, init));
      exchange.status = response.status;
      exchange.retryAfterMs = retryAfterMs(response.headers);
      if (response.status === 407) exchange.proxyRefusal = "the proxy answered 407";
      return response;
    } catch (error) {
      const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
      if (error instanceof ProxyError) exchange.proxyRefusal = error.message;
      else exchange.networkError = cause?.code ?? cause?.message;
      throw error;
    }
  };
}

/** From `retry-after-ms`, or `retry-after` in seconds or as a date, which is counted from the server's own clock. */
function retryAfterMs(headers: Headers): number | undefined {
  const number = (name: string): number => Number(headers.get(name) || Number.NaN);
  const date = (name: string): number => Date.parse(/^[a-z]{3}.*/i.exec(headers.get(name) ?? "")?.[0] ?? "");
  const untilDate = Math.max(0, date("retry-after") - (date("date") || Date.now()));
  return [number("retry-after-ms"), number("retry-after") * 1000, untilDate].find((wait) => wait >= 0);
}
