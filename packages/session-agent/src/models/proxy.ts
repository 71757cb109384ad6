import type { Agent } from "node:http";
import { resolveHttpProxyUrlForTarget } from "@earendil-works/pi-ai/utils/node-http-proxy";
import type { Env } from "./chat-model.ts";

const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** A failure on the way to the server that trying again does not mend. Its message never holds the proxy's password. */
export class ProxyError extends Error {
  override readonly name = "ProxyError";
}

/** The proxy that `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY` choose. None can reach this machine for us. */
export function proxyFor(url: URL, env: Env): URL | undefined {
  if (THIS_MACHINE.test(url.hostname)) return undefined;
  try {
    return resolveHttpProxyUrlForTarget(url, env as Record<string, string>);
  } catch {
    throw new ProxyError("the proxy's address is not an http(s) URL; SOCKS and PAC are not supported");
  }
}

export async function proxyAgent(url: URL, proxy: URL): Promise<Agent> {
  return url.protocol === "https:"
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy)
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy);
}
