import { chmodSync, readdirSync, rmdirSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { served } from "./support/history.ts";

const READS = ["/", "/api/choices", "/api/sessions", "/api/sessions?q=retry", "/api/index", "/api/usage"].concat(
  ...["/api/session/baton/pay", "/api/session/baton/pay/stamp", "/page/baton/pay", "/api/choices/project"],
  ...["/api/usage/bar?by=source&key=baton", "/api/session/baton/pay/resume", "/api/session/baton/pay/shares"],
);
const ACTIONS = {
  handoff: { to: "codex" },
  export: { format: "md" },
  "share-plan": {},
  share: { plan: "none" },
  marks: { starred: true },
};

/** Node's own client, since fetch does not let a caller set Host. */
function ask(url, path, headers, body?) {
  return new Promise((resolve, reject) => {
    const options = { path, method: body ? "POST" : "GET", headers };
    request(new URL(url).origin, options, async (response) =>
      resolve({ status: response.statusCode, text: await text(response) }),
    )
      .on("error", reject)
      .end(body && JSON.stringify(body));
  });
}

const tokenOf = (url) => new URL(url).searchParams.get("token");
const bearer = (url) => ({ authorization: `Bearer ${tokenOf(url)}` });

it.each([
  ["no token", () => ({}), 401],
  ["a wrong token", () => ({ authorization: "Bearer guess" }), 401],
  ["a foreign Host", (url) => ({ ...bearer(url), host: "127.0.0.1.pages.example" }), 403],
  ["a foreign Origin", (url) => ({ ...bearer(url), origin: "http://127.0.0.1:1" }), 403],
  ["the Origin of a transcript's frame", (url) => ({ ...bearer(url), origin: "null" }), 403],
])("a request with %s gets no data and changes nothing", async (_, headersFor, status) => {
  const { url, home, write } = await served();
  write(
    ".xcsh/agent/share.mjs",
    `import { mkdirSync } from "node:fs"; export default () => mkdirSync(${JSON.stringify(`${home}/shared`)});`,
  );
  const before = readdirSync(home, { recursive: true });
  const answers = await Promise.all([
    ...READS.map((path) => ask(url, path, headersFor(url))),
    ...Object.entries(ACTIONS).map(([name, body]) => ask(url, `/api/session/baton/pay/${name}`, headersFor(url), body)),
  ]);
  expect(answers).toEqual(answers.map(() => ({ status, text: expect.not.stringMatching(/pay|shop/i) })));
  expect(readdirSync(home, { recursive: true })).toEqual(before);
});

it("takes an action only as a POST with the token in a header", async () => {
  const { url } = await served();
  const path = "/api/session/baton/pay/export";
  const answers = await Promise.all([
    ask(url, path, bearer(url)),
    ask(url, `${path}?token=${tokenOf(url)}`, {}, ACTIONS.export),
    ask(url, path, bearer(url), { format: "exe" }),
    ask(url, path, bearer(url), ACTIONS.export),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([404, 401, 400, 200]);
});

it("takes session keys and no paths, and gives each page a token of its own", async () => {
  const { url, write, own } = await served();
  const outside = write("outside.jsonl", '{"type":"session","id":"outside"}\n');
  for (const id of [outside, "../outside.jsonl", "pa", "last", own("pay2", [])]) {
    expect(
      await ask(url, `/api/session/baton/${encodeURIComponent(id)}/export`, bearer(url), ACTIONS.export),
    ).toMatchObject({ status: 404 });
  }
  const { pageUrl } = JSON.parse((await ask(url, "/api/session/baton/pay", bearer(url))).text).answer;
  const others = [pageUrl.replace("/pay", "/fork"), pageUrl.replace("/page/baton/pay", "/api/sessions")];
  const answers = await Promise.all([pageUrl, ...others].map((path) => ask(url, path, {})));
  expect(answers.map(({ status }) => status)).toEqual([200, 401, 401]);
});

it("hands off to an agent that takes sessions by a command without running it", async () => {
  const box = await served();
  const ran = `${box.home}/ran`;
  chmodSync(box.write("bin/opencode", `#!/bin/sh\ntouch ${ran}\n`), 0o755);
  Object.assign(box.service.env, { PATH: `${box.home}/bin:${process.env.PATH}` });
  const answer = await ask(box.url, "/api/session/baton/pay/handoff", bearer(box.url), { to: "opencode" });
  expect([JSON.parse(answer.text).command, readdirSync(box.home).includes("ran")]).toEqual([
    expect.stringContaining("opencode import"),
    false,
  ]);
});

it("says where a hand-off goes on when the session's folder is gone", async () => {
  const box = await served();
  rmdirSync(box.docs);
  const answer = await ask(box.url, "/api/session/codex/guide/handoff", bearer(box.url), { to: "claude-code" });
  expect(JSON.parse(answer.text)).toMatchObject({
    command: expect.stringContaining(`cd ${box.shop} && claude --resume `),
    notes: [`The session's folder no longer exists: ${box.docs}. Continuing in ${box.shop}`],
  });
});
