import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createService, exportSite } from "@baton/session-service";
import { assistant, jsonl, scratchDir, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { onTestFinished } from "vitest";
import { codex } from "../../../../packages/session-import/test/transcripts.ts";
import { claudeTurns } from "../../../../packages/session-service/test/scratch-service.ts";
import { siteIndex, startServer } from "../../src/index.ts";

export const SECRET = ["ghp", "Zq7Lw2Xv9Rt4Bn6Mk1Hs8Jd3Fg5Cy0PaUe2W"].join("_");
export const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
export const LONG_TALK = Array.from({ length: 60 }, (_, at) =>
  at === 30 ? "Why does the zeppelin test flake?" : `Step ${at}`,
);

export const writeSite = (service, folder, options?) => exportSite(service, folder, siteIndex(service.agents), options);

/** A home with two projects, and sessions of three agents. With `empty`, none. Call it inside a test. */
export function homeWithSessions({ empty = false } = {}) {
  const home = scratchDir();
  const [shop, docs] = ["shop", "docs"].map((name) => join(home, name));
  for (const folder of [shop, docs]) mkdirSync(folder);
  function write(name, content) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), content);
    return join(home, name);
  }
  const own = (id, bodies, header = {}) =>
    write(`.xcsh/agent/sessions/p/${id}.jsonl`, sessionText(bodies, { id, cwd: shop, ...header }));
  const service = createService({ home, cwd: shop, env: { PATH: process.env.PATH } });
  const box = { home, shop, docs, write, own, service, claudeFile: join(home, ".claude/projects/p/long.jsonl") };
  if (empty) return box;

  const edit = [
    assistant([toolCall("c1", "write", { path: "src/pay.ts", content: "pay()" })]),
    toolResult("c1", "write", "ok"),
  ];
  const talk = [user(`Retry payments with ${SECRET}`), ...edit, assistant(`Done, see ${shop}/src/pay.ts`)];
  own("pay", talk);
  own("fork", [...talk, user("Try a queue")], { parentSession: "pay", title: "Queue instead" });
  own("odd", [user(MARKUP), assistant(MARKUP)], { title: MARKUP });
  write(".claude/projects/p/long.jsonl", claudeTurns("long", shop, LONG_TALK, 0, "2026-03-05T09:00:00Z"));
  const records = [
    codex.meta({ id: "guide", cwd: docs }),
    codex.settings(),
    ...codex.prompt("Write the guide"),
    ...codex.reply("Written."),
  ];
  write(".codex/sessions/2026/03/01/rollout-guide.jsonl", jsonl(records));
  return box;
}

export async function served(box = homeWithSessions()) {
  const server = await startServer(box.service);
  onTestFinished(() => server.close().catch(() => {}));
  return { ...box, server, url: server.url };
}
