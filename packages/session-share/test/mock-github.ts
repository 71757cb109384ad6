import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { scratchDir } from "@baton/test-support";
import { onTestFinished } from "vitest";

type Mode = "ok" | "no-scope" | "server-error" | "stale-status" | "bad-token" | "stall" | "make-then-stall";

/** GitHub's gist API on a local socket, and an environment in which the real gh reaches nothing else. */
export async function mockGitHub({ host = "github.com", loggedIn = true, mode = "ok" as Mode } = {}) {
  const folder = scratchDir();
  const socket = join(folder, "api.sock");
  writeFileSync(join(folder, "config.yml"), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  if (loggedIn) writeFileSync(join(folder, "hosts.yml"), `${host}:\n  user: tester\n  oauth_token: made-up\n`);

  const gists = new Map<string, { public: boolean; html_url: string; files: Record<string, { content: string }> }>();
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const path = (request.url as string).replace(/^\/api(\/v3)?|\?.*/g, "");
    const route = `${request.method} ${path}`;
    const id = path.split("/")[2];
    requests.push(`${request.headers.host} ${route}`);
    const answer = (status: number, json?: unknown) => {
      const scopes = `repo, read:org${mock.mode === "no-scope" ? "" : ", gist"}`;
      response.writeHead(status, { "content-type": "application/json", "x-oauth-scopes": scopes });
      response.end(JSON.stringify(json));
    };
    const notFound = () => answer(404, { message: "Not Found" });

    if (mock.mode === "bad-token" || !request.headers.authorization) return answer(401, { message: "Bad credentials" });
    if (!path.startsWith("/gists")) {
      if (mock.mode === "stale-status") return answer(401, { message: "Bad credentials" });
      return answer(200, { data: { viewer: { login: "tester" } } });
    }
    if (mock.mode === "server-error") return answer(500, { message: "Server Error" });
    if (route === "GET /gists") return answer(200, [...gists.values()]);
    if (request.method === "GET") return gists.has(id) ? answer(200, { id, owner: { login: "tester" } }) : notFound();
    if (mock.mode === "no-scope") return notFound();
    if (request.method === "DELETE") return gists.delete(id) ? answer(204) : notFound();

    const newId = randomBytes(16).toString("hex");
    const url = host === "github.com" ? `https://gist.github.com/tester/${newId}` : `https://${host}/gist/${newId}`;
    if (mock.mode !== "stall") gists.set(newId, { ...JSON.parse(body), html_url: url });
    server.emit("upload");
    if (!mock.mode.endsWith("stall")) answer(201, { id: newId, html_url: url });
    else response.on("close", () => server.emit("hang-up"));
  });
  await once(server.listen(socket), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });

  const mock = {
    mode,
    gists,
    requests,
    env: { PATH: process.env.PATH, XDG_STATE_HOME: folder, GH_CONFIG_DIR: folder, GH_HOST: host },
    /** Resolves when an upload has arrived. */
    upload: once(server, "upload"),
    /** Resolves when gh drops a stalled upload. */
    hangUp: once(server, "hang-up"),
  };
  return mock;
}
