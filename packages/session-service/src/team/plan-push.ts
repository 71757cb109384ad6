import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type CatalogRow, markKey, type Snapshot } from "@baton/session-catalog";
import { type Session, serializeSession, shortTitle, titleOf } from "@baton/session-format";
import { problemAt, type SourceProblem } from "@baton/session-import";
import type { Redaction } from "@baton/session-redact";
import { samePath } from "@baton/session-store";
import {
  type Copy,
  digestOf,
  type Membership,
  MOST_SESSION_BYTES,
  MOST_STORED_BYTES,
  ownCopies,
  PLAIN_WORD,
  pushCopies,
} from "@baton/session-team";
import { SessionServiceError } from "../errors.ts";
import { ancestorsOf } from "../find/families.ts";
import { withSession } from "../refs/open-ref.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import { defaultSource, PARTS, type Service } from "../service.ts";
import { sharingSettings } from "../share/sharing-settings.ts";
import { wayOut } from "../way-out/way-out.ts";
import { pushRule } from "./hold-back.ts";
import { accessTo, membershipHere } from "./memberships.ts";
import { PushMemo } from "./push-memo.ts";
import { fetchNow, removeHidden } from "./with-team.ts";

export interface PlannedSession extends Pick<Redaction, "findings" | "images"> {
  id: string;
  source: string;
  /** As the team will see it. */
  title: string;
  messages: number;
  bytes: number;
  /** Whether it takes the place of an earlier copy. */
  replaces: boolean;
}

/** What will go, and where. */
export interface PushPlan {
  url: string;
  role: string;
  sessions: PlannedSession[];
  /** How many the team has as they are. */
  unchanged: number;
  /** Those of this repository that go only when they are named. */
  heldBack: { id: string; reason: string }[];
  problems: SourceProblem[];
}

export interface PushOptions {
  /** One session, in place of all of this repository's. */
  ref?: Ref;
  onProgress?(progress: { done: number; total: number }): void;
  signal?: AbortSignal;
}

/** The bytes behind each plan. They are kept here, so that nothing but a plan's own can be sent. */
const PLANNED = new WeakMap<PushPlan, { membership: Membership; memo: PushMemo; copies: Map<Copy, PlannedSession> }>();

/** Masks each of this repository's sessions that the team lacks or has otherwise. Nothing is sent. */
export async function planTeamPush(service: Service, { ref, onProgress, signal }: PushOptions = {}): Promise<PushPlan> {
  sharingSettings(service);
  const membership = await membershipHere(service);
  const { role, copies: pushed } = await ownCopies(accessTo(service, membership));
  const stored = new Map(pushed.map((copy) => [`${copy.agent} ${copy.id}`, copy]));
  const snapshot = await service[PARTS].catalog.sync({ signal });
  const { rows, problems } = await chosenSessions(service, snapshot, ref);
  const standingOf = await pushRule(service, membership, snapshot, pushed);
  const memo = new PushMemo(service, membership, snapshot);
  const copies = new Map<Copy, PlannedSession>();
  const plan: PushPlan = { url: membership.url, role, sessions: [], unchanged: 0, heldBack: [], problems };
  const everything = (await snapshot.list({ hidden: "too" })).rows;
  for (const [done, row] of rows.entries()) {
    signal?.throwIfAborted();
    onProgress?.({ done, total: rows.length });
    const ancestors = ancestorsOf(row, everything);
    const before = stored.get(`${agentOf(row)} ${row.id}`);
    const { reason, subfolder } = await standingOf(row, ancestors);
    const isOvertaken = ref === undefined && before && before.modified > row.modified;
    if (reason && ref === undefined) plan.heldBack.push({ id: row.id, reason });
    else if (isOvertaken || (before?.digest && memo.digestOf(row, ancestors) === before.digest)) plan.unchanged++;
    else {
      try {
        const { content, shownFolder, ...shown } = await maskedCopy(service, snapshot, { ...row, subfolder }, signal);
        const digest = digestOf(content);
        memo.note(row, ancestors, digest);
        const copy = {
          agent: agentOf(row),
          id: row.id,
          remotes: membership.remotes,
          modified: row.modified,
          subfolder: shownFolder,
          content,
        };
        const planned = { id: row.id, source: copy.agent, ...shown, bytes: content.length, replaces: !!before?.digest };
        if (before?.digest === digest) plan.unchanged++;
        else copies.set({ ...copy, isAskedFor: ref !== undefined }, planned);
      } catch (error) {
        signal?.throwIfAborted();
        problems.push({ ...problemAt(row.path, error), remedy: "It was not pushed. To leave it out: baton hide REF" });
      }
    }
  }
  plan.sessions = [...copies.values()];
  PLANNED.set(plan, { membership, memo, copies });
  return plan;
}

/** Stores a plan's sessions, all or none, and takes the hidden ones back. Gives those that went. */
export async function sendTeamPush(service: Service, plan: PushPlan): Promise<PlannedSession[]> {
  const planned = PLANNED.get(plan);
  if (!planned) throw new SessionServiceError("bad-options", "Pass the very object that planTeamPush gave.");
  sharingSettings(service);
  const { membership, memo, copies } = planned;
  const taken = await pushCopies(accessTo(service, membership), [...copies.keys()]);
  await removeHidden(service, membership);
  await memo.save();
  // A copy that was replaced may hold what masking has learnt since. The push is done, whatever becomes of this.
  if (plan.sessions.some(({ replaces }) => replaces)) await fetchNow(service, membership).catch(() => {});
  return taken.map((copy) => copies.get(copy) as PlannedSession);
}

const agentOf = (row: CatalogRow): string => markKey(row).agent;

async function chosenSessions(
  service: Service,
  snapshot: Snapshot,
  ref: Ref | undefined,
): Promise<{ rows: CatalogRow[]; problems: SourceProblem[] }> {
  const listing = await snapshot.list({ project: service.cwd, source: defaultSource(service), hidden: "too" });
  const { rows, problems } = listing;
  if (ref === undefined) {
    // Of two files with one id, the team can have only one, and so gets the later.
    const byKey = new Map(rows.toReversed().map((row) => [`${agentOf(row)} ${row.id}`, row]));
    return {
      rows: [...byKey.values()].reverse().filter(({ hidden, messageCount }) => !hidden && messageCount > 0),
      problems,
    };
  }
  const { path } = await resolveRef(service, ref);
  const isAt = (row: CatalogRow): boolean => snapshot.filesOf(row.path).some(({ locator }) => samePath(locator, path));
  const row = rows.find((one) => one.path === path) ?? rows.find(isAt);
  if (!row)
    throw new SessionServiceError(
      "bad-options",
      "That session is not one of this repository's, so it does not go to its team.",
    );
  if (row.hidden)
    throw new SessionServiceError(
      "bad-options",
      `That session is hidden. To show it again: baton hide ${row.id} --off`,
    );
  return { rows: [row], problems: [] };
}

type Masked = { content: Uint8Array; shownFolder: string } & Pick<
  PlannedSession,
  "title" | "messages" | "findings" | "images"
>;

function maskedCopy(
  service: Service,
  snapshot: Snapshot,
  row: CatalogRow & { subfolder: string },
  signal?: AbortSignal,
): Promise<Masked> {
  return withSession(service, row.key, async (opened) => {
    const way = await wayOut(service, "team", opened, { snapshot, signal });
    if (!PLAIN_WORD.test(row.id) || !PLAIN_WORD.test(agentOf(row)) || way.text(row.id, "id") !== row.id)
      throw new Error("its id is not one that an agent would make");
    const { session, findings, images } = way.take(opened);
    const content = await packed(session);
    const messages = session.nodes.filter(({ type }) => type === "message").length;
    const shownFolder = way.text(row.subfolder);
    return { content, shownFolder, title: shortTitle(titleOf(session).text ?? ""), messages, findings, images };
  });
}

async function packed(session: Session): Promise<Uint8Array> {
  const size = session.nodes.reduce((sum, node) => sum + node.size, 0);
  const content =
    size < MOST_SESSION_BYTES - (1 << 20) && (await promisify(gzip)(Buffer.concat([...serializeSession(session)])));
  if (content && content.length <= MOST_STORED_BYTES) return content;
  throw new Error(
    `a team takes sessions of up to ${MOST_SESSION_BYTES >> 20} MB, and ${MOST_STORED_BYTES >> 20} MB compressed`,
  );
}
