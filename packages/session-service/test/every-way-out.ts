import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readPage } from "@baton/session-export-html";
import { serializeSession } from "@baton/session-format";
import { assistant, jsonl, POSTGRES_PASSWORD } from "@baton/test-support";
import {
  briefAfterCompaction,
  exportSession,
  exportSite,
  handOff,
  handoffTargets,
  initTeam,
  joinTeam,
  planTeamPush,
  Recall,
  relinkFolder,
  sendTeamPush,
  shareSession,
} from "../src/index.ts";

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** A page as it is, and the session that is packed into it. */
export const unpacked = async (page) => `${page}${Buffer.concat([...serializeSession(await readPage(page))])}`;

/** For each way out, all the text that leaves by it when `ref` is sent. `box` is a scratch service. */
export const SENDERS = {
  async share({ service, home, write }, ref, { live, ...options } = {}) {
    const sent = join(home, "sent.html");
    const handler = `import fs from "node:fs"; export default async (page) => fs.copyFileSync(page, ${JSON.stringify(sent)});`;
    write(".xcsh/agent/share.mjs", handler);
    const { plan, outcome } = await shareSession(service, live ?? ref, options);
    return (await unpacked(readFileSync(sent))) + JSON.stringify([plan.findings, outcome.share]);
  },

  async site({ service, home }) {
    await exportSite(service, join(home, "site"), { html: "index", mark: "index" }, { all: true });
    const texts = filesUnder(join(home, "site")).map(async (path) => {
      const bytes = readFileSync(path);
      return path.slice(home.length) + (path.includes("/sessions/") ? await unpacked(bytes) : bytes);
    });
    return (await Promise.all(texts)).join("\n");
  },

  async summary({ service }, ref, { last } = {}) {
    const { path } = await exportSession(service, ref, { out: "summary.md", summary: true, last, force: true });
    return readFileSync(path, "utf8");
  },

  async mcp({ service }, id, { queries = [], file, quoted = "" } = {}) {
    const recall = new Recall(service, { all: true });
    const answers = [await recall.list()];
    for (const query of queries) answers.push(await recall.search(query));
    if (file) answers.push(await recall.blame({ file }));
    for (let next = { id }; next; next = answers.at(-1).next) answers.push(await recall.read(next));
    for (const { read } of answers.flatMap(({ sessions = [] }) => sessions.flatMap(({ hits = [] }) => hits)))
      answers.push(await recall.read(read));
    // An error quotes what was asked for.
    answers.push(await recall.read({ id, at: `absent ${quoted}` }).catch((error) => error.message));
    return JSON.stringify(answers);
  },

  /** Takes `box.postgres`, a server, and gives the rows in its database. */
  async team({ service, cwd, postgres }, ref, { folder } = {}) {
    execFileSync("git", ["init", "-q"], { cwd });
    if (folder) await relinkFolder(service, folder);
    const url = await postgres.newDatabase();
    const member = { ...service, env: { PGPASSWORD: POSTGRES_PASSWORD } };
    await initTeam(member, url);
    await joinTeam(member, url);
    const plan = await planTeamPush(member, { ref });
    await sendTeamPush(member, plan);
    const rows = JSON.parse(await postgres.sql(url, "SELECT json_agg(sessions) FROM baton_team.sessions"));
    const unpacked = rows.map((row) => ({
      ...row,
      content: `${gunzipSync(Buffer.from(row.content.slice(2), "hex"))}`,
    }));
    return JSON.stringify([plan.sessions, unpacked]);
  },

  async hook({ service }, ref) {
    // With a reply at its end no compaction is the latest, and so the brief has all that it can.
    const { path } = await exportSession(service, ref, { out: "hook.jsonl", force: true });
    const parentId = JSON.parse(readFileSync(path, "utf8").trim().split("\n").at(-1)).id;
    appendFileSync(path, jsonl([{ ...assistant("Next"), id: "last", parentId, timestamp: "" }]));
    const brief = await briefAfterCompaction(service, path);
    rmSync(path);
    return brief ?? "";
  },

  async handoff({ service, home }, ref, { maxTokens } = {}) {
    const texts = [];
    for (const to of handoffTargets(service)) {
      const before = new Set(filesUnder(home));
      await handOff(service, ref, { to, maxTokens, runPrograms: false });
      for (const path of filesUnder(home).filter((one) => !before.has(one) && !one.includes("/catalog/"))) {
        texts.push(readFileSync(path, "utf8"));
        rmSync(path);
      }
    }
    return texts.join("\n");
  },
};
