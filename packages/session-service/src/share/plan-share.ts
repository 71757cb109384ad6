import { writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { encryptPage, renderPage } from "@baton/session-export-html";
import { type Session, sessionTitle } from "@baton/session-format";
import type { Redaction } from "@baton/session-redact";
import { findShareHandler, type ShareOutcome, sharePage, withTemporaryPage } from "@baton/session-share";
import { SessionServiceError } from "../errors.ts";
import { untilCancelled } from "../export/render.ts";
import { type LiveSession, withLiveOrStored } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { estimateCost } from "../usage/prices.ts";
import { wayOut } from "../way-out/way-out.ts";
import { sharingSettings } from "./sharing-settings.ts";

/** What will go, and where. */
export interface SharePlan extends Pick<Redaction, "findings" | "images"> {
  messages: number;
  /** Messages of the session that stay behind. */
  leftOut: number;
  /** Whether the running agent's own prompt and its tools go too. */
  withSystem: boolean;
  bytes: number;
  /** The user's share handler. Without one the page goes to a gist. */
  handler: string | undefined;
  /** In a dry run, where the page is. */
  preview?: string;
  /** If the page is encrypted, what its link needs after the `#`. */
  fragment?: string;
}

export interface PlanShareOptions {
  /** Every branch. */
  all?: boolean;
  /** Only the last so many turns. */
  last?: number;
  /** False keeps secrets in the page. */
  redact?: boolean;
  /** Encrypts the page with a key that only its link holds. */
  encrypt?: boolean;
  signal?: AbortSignal;
}

/** The page behind each plan. It is kept here, so that nothing but a plan's own page can be sent. */
const PAGES = new WeakMap<SharePlan, { page: Uint8Array; session: { id: string; title?: string } }>();

/** Selects, masks and renders a page, and says what is in it. Nothing is sent or written. */
export async function planShare(
  service: Service,
  source: Ref | LiveSession,
  { all, last, redact, encrypt, signal }: PlanShareOptions = {},
): Promise<SharePlan> {
  sharingSettings(service);
  if (all && last) throw new SessionServiceError("bad-options", "--all and --last cannot be used together.");
  const handler = await findShareHandler(service.agentDir, service.env);
  return withLiveOrStored(service, source, async (opened) => {
    const way = await wayOut(service, "share", opened, { keepSecrets: redact === false, signal });
    const { session, system, findings, images } = way.take(opened, { allBranches: all, last });
    const plain = untilCancelled(renderPage(session, { system, estimateCost }), signal);
    const { html, fragment } = encrypt ? await encryptPage(plain) : {};
    const page = html === undefined ? await buffer(plain) : Buffer.from(html);
    const messages = messageCount(session);
    const contents = { messages, leftOut: messageCount(opened.session) - messages, withSystem: system !== undefined };
    const plan = { ...contents, findings, images, handler, fragment, bytes: page.length };
    PAGES.set(plan, { page, session: { id: session.header.id, title: sessionTitle(session) } });
    return plan;
  });
}

/** The very bytes that `sendShare` uploads. */
export const plannedPage = (plan: SharePlan): Uint8Array => planned(plan).page;

/** Uploads a plan's page to the place that the plan names, whatever has happened to the session since. */
export async function sendShare(
  service: Service,
  plan: SharePlan,
  { signal, onGistStart }: { signal?: AbortSignal; onGistStart?(): void } = {},
): Promise<ShareOutcome> {
  const { agentDir, env } = service;
  const { page, session } = planned(plan);
  const viewer = sharingSettings(service).gistViewer;
  if ((await findShareHandler(agentDir, env)) !== plan.handler)
    throw new SessionServiceError(
      "plan-outdated",
      "The share handler has changed, so nothing was shared. Share again.",
    );
  return withTemporaryPage(async (path) => {
    await writeFile(path, page).catch((cause: Error) => {
      throw new SessionServiceError("write-failed", `Cannot write the page to share: ${cause.message}`, { cause });
    });
    return sharePage(path, { agentDir, env, viewer, session, fragment: plan.fragment, onGistStart, signal });
  });
}

function planned(plan: SharePlan): NonNullable<ReturnType<typeof PAGES.get>> {
  const made = PAGES.get(plan);
  if (!made) throw new SessionServiceError("bad-options", "Pass the very object that planShare gave.");
  return made;
}

const messageCount = (session: Session): number => session.nodes.filter((node) => node.type === "message").length;
