import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { findSessions, type Service } from "@baton/session-service";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { htmlDocument } from "../document.ts";
import { app as script } from "../generated/app.ts";
import { actionRoutes } from "./action-routes.ts";
import { guard } from "./guard.ts";
import { historyRoutes } from "./history-routes.ts";
import { sessionRoutes } from "./session-routes.ts";
import { shareRoutes } from "./share-routes.ts";
import { statusOf } from "./status-of.ts";
import { usageRoutes } from "./usage-routes.ts";

export interface RunningServer {
  /** With the token. */
  url: string;
  close(): Promise<void>;
}

/** Serves the app on loopback. Port 0 is any free one. Once it has looked at the sessions, it does nothing between requests. */
export async function startServer(service: Service, port = 0): Promise<RunningServer> {
  const token = randomBytes(24).toString("base64url");
  const app = new Hono()
    .use(guard(token))
    .get("/", (context) => {
      context.header("Content-Security-Policy", "frame-ancestors 'none'");
      return context.html(htmlDocument(script, service.agents, { more: "connect-src 'self'; frame-src 'self'" }));
    })
    .route("/", historyRoutes(service))
    .route("/", sessionRoutes(service, token))
    .route("/", usageRoutes(service))
    .route("/", actionRoutes(service))
    .route("/", shareRoutes(service, token))
    .onError((error, context) => context.text(error.message, statusOf(error)));

  // The service's own calls, such as a share handler's fetch, must keep Node's classes.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  // A known history is looked at while the browser starts. A first reading waits for a request to show its progress to.
  if (existsSync(join(service.ownDir, "catalog"))) {
    const headStart = new AbortController();
    findSessions(service, { all: true, limit: 0, signal: headStart.signal }).catch(() => {});
    // The first request of any kind loads Node's web classes.
    void app.request("/api/choices", { headers: { host: "localhost", authorization: token } });
    server.once("request", () => headStart.abort()).once("close", () => headStart.abort());
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
