import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { CatalogRow, Snapshot } from "@baton/session-catalog";
import { renderPage } from "@baton/session-export-html";
import { sessionTitle } from "@baton/session-format";
import { codeOf, messageOf, type SessionKey, writeWholeFile } from "@baton/session-store";
import { checkedSettings } from "../checked-settings.ts";
import { SessionServiceError } from "../errors.ts";
import { type FindOptions, listSessions } from "../find/list-sessions.ts";
import { withSession } from "../refs/open-ref.ts";
import { PARTS, type Service, userPath } from "../service.ts";
import { estimateCost } from "../usage/prices.ts";
import { wayOut } from "../way-out/way-out.ts";
import { passagesOf, type SitePassage } from "./site-passages.ts";

const PAGE_NAME = /^[\w-]+-[\da-f]{8}\.html$/;

/** A session as a site's index has it. */
export interface SiteSession extends SessionKey, Pick<CatalogRow, "title" | "project" | "messageCount"> {
  modified: string;
  page: string;
  passages: SitePassage[];
}

/** The page that lists and searches `window.batonSessions`. An earlier site is known by the `mark` in it. */
export interface SiteIndex {
  html: string;
  mark: string;
}

export interface WrittenSite {
  /** The index page. */
  path: string;
  sessions: number;
  /** In how many places a secret was masked. */
  masked: number;
  skipped: { id: string; reason: string }[];
}

/** Writes the selected sessions as masked pages with an index. An earlier site in `folder` is replaced. */
export async function exportSite(
  service: Service,
  folder: string,
  index: SiteIndex,
  options: FindOptions = {},
): Promise<WrittenSite> {
  const root = userPath(service, folder);
  const path = join(root, "index.html");
  assertFreeOrSite(root, path, index.mark);
  checkedSettings(service);
  if (options.hidden) throw new SessionServiceError("bad-options", "A hidden session goes into no site.");
  const rows = await listSessions(service, options);
  const snapshot = rows.some((row) => row.parentSession) ? await service[PARTS].catalog.sync() : undefined;
  if (rows.length === 0) throw new SessionServiceError("no-match", "No sessions match, so no site was written.");
  // First, so that a run which is cut short leaves a folder that the next one knows.
  await writeWholeFile(path, [index.html]);

  const site: WrittenSite = { path, sessions: 0, masked: 0, skipped: [] };
  const pages = new Set<string>();
  async function* data(): AsyncGenerator<string> {
    yield "window.batonSessions = [];\n";
    for (const [done, row] of rows.entries()) {
      options.signal?.throwIfAborted();
      options.onProgress?.({ done, total: rows.length, rows: [] });
      try {
        const { listed, masked } = await writePage(service, root, row, snapshot);
        pages.add(listed.page);
        site.masked += masked;
        yield `batonSessions.push(JSON.parse(${JSON.stringify(JSON.stringify(listed))}));\n`;
      } catch (error) {
        // These would fail every other session too.
        if (["write-failed", "bad-settings"].includes(codeOf(error) ?? "")) throw error;
        site.skipped.push({ id: row.id, reason: messageOf(error) });
      }
    }
  }
  await writeWholeFile(join(root, "sessions.js"), data());
  // A page that the filters no longer select must not stay published.
  for (const name of namesIn(join(root, "sessions"))) {
    if (PAGE_NAME.test(name) && !pages.has(`sessions/${name}`)) rmSync(join(root, "sessions", name));
  }
  return { ...site, sessions: pages.size };
}

/** All that the index says of a session comes from its masked form. */
function writePage(
  service: Service,
  root: string,
  row: CatalogRow,
  snapshot: Snapshot | undefined,
): Promise<{ listed: SiteSession; masked: number }> {
  return withSession(service, row.key, async (source) => {
    const way = await wayOut(service, "site", source, { snapshot });
    const { session, findings } = way.take(source);
    const { id } = session.header;
    const unique = createHash("sha256").update(`${row.source} ${row.id} ${row.created}`).digest("hex").slice(0, 8);
    const page = `sessions/${`${row.source}-${id}`.replace(/[^\w-]/g, "").slice(0, 80)}-${unique}.html`;
    await writeWholeFile(join(root, page), renderPage(session, { estimateCost }));
    const messageCount = session.nodes.filter(({ type }) => type === "message").length;
    const about = {
      title: sessionTitle(session) ?? "",
      project: way.text(row.project),
      modified: row.modified.toISOString(),
    };
    const listed = { agent: row.source, id, ...about, messageCount, page, passages: passagesOf(session) };
    return { listed, masked: findings.reduce((sum, { count }) => sum + count, 0) };
  });
}

function assertFreeOrSite(root: string, index: string, mark: string): void {
  const names = namesIn(root).filter((name) => !name.startsWith("."));
  const isTaken = ["index.html", "sessions.js", "sessions"].some((name) => names.includes(name));
  if (!isTaken || (names.includes("index.html") && readFileSync(index, "utf8").includes(mark))) return;
  const message = `${root} holds files that a site would replace. Choose an empty folder, or one with an earlier site.`;
  throw new SessionServiceError("bad-destination", message, { path: root });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // It is not there yet, or writing there will name the cause.
    return [];
  }
}
