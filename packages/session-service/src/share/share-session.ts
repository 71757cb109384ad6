import { stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { encryptPage, renderPage } from "@baton/session-export-html";
import { type Session, selectLastTurns, sessionTitle } from "@baton/session-format";
import { type Redaction, selectShareable } from "@baton/session-redact";
import { checkGistSize, findShareHandler, type ShareOutcome, sharePage, withTemporaryPage } from "@baton/session-share";
import { writeWholeFile } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import type { Pieces } from "../export/render.ts";
import { type LiveSession, withLiveOrStored } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { readSettings, settingsPath } from "../settings.ts";
import { estimateCost } from "../usage/prices.ts";
import { mask } from "./mask.ts";

/** What will go, and where. */
export interface SharePlan extends Pick<Redaction, "findings" | "images"> {
  messages: number;
  /** Messages of the session that stay behind. */
  leftOut: number;
  /** Whether the running agent's system prompt and tools go too. */
  withSystem: boolean;
  bytes: number;
  /** The user's share handler. Without one the page goes to a gist. */
  handler: string | undefined;
  /** In a dry run, where the page is. */
  preview?: string;
  /** If the page is encrypted, what its link needs after the `#`. */
  fragment?: string;
}

export interface ShareSessionOptions {
  /** Every branch. */
  all?: boolean;
  /** Only the last so many turns. */
  last?: number;
  /** False keeps secrets in the page. */
  redact?: boolean;
  /** Encrypts the page with a key that only its link holds. */
  encrypt?: boolean;
  /** Keeps the page on this machine. */
  dryRun?: boolean;
  /** Hears what will go, also in a dry run. False ends the share. */
  confirm?(plan: SharePlan): boolean | Promise<boolean>;
  /** Runs each slow step, so that a host can show it and offer to cancel it. */
  runStep?<Result>(
    step: "render" | "handler" | "gist",
    work: (signal?: AbortSignal) => Promise<Result>,
  ): Promise<Result>;
  /** Called once the checks have passed and the gist is about to be made. */
  onGistStart?(): void;
}

export interface ShareResult {
  /** Absent if the share was cancelled before its page was made. */
  plan?: SharePlan;
  /** Absent if no upload began. */
  outcome?: ShareOutcome;
}

/** Selects what may leave the machine, masks and renders it, asks, and uploads it. */
export async function shareSession(
  service: Service,
  source: Ref | LiveSession,
  options: ShareSessionOptions = {},
): Promise<ShareResult> {
  if (readSettings(service).sharing === false) {
    const message = `Sharing is turned off. To allow it, remove "sharing": false from ${settingsPath(service)}`;
    throw new SessionServiceError("sharing-off", message);
  }
  if (options.all && options.last)
    throw new SessionServiceError("bad-options", "--all and --last cannot be used together.");
  return withLiveOrStored(service, source, (opened) => share(service, opened, options));
}

async function share(service: Service, source: LiveSession, options: ShareSessionOptions): Promise<ShareResult> {
  const { agentDir, env } = service;
  const { confirm = () => true, runStep = (_, work) => work(), onGistStart } = options;
  const handler = await findShareHandler(agentDir, env);
  const shareable = selectShareable(source.session, { allBranches: options.all });
  const selected = options.last ? selectLastTurns(shareable, options.last) : shareable;
  const { session, system, findings, images } = mask(service, source, selected, {
    keepSecrets: options.redact === false,
  });
  const plain = renderPage(session, { system, estimateCost });
  const { html, fragment } = options.encrypt ? await encryptPage(plain) : {};
  const pieces = html === undefined ? plain : [html];
  const messages = messageCount(session);
  const contents = { messages, leftOut: messageCount(source.session) - messages, withSystem: system !== undefined };
  const planFor = async (page: string): Promise<SharePlan> => ({
    ...contents,
    findings,
    images,
    handler,
    fragment,
    bytes: (await stat(page)).size,
  });

  if (options.dryRun) {
    // A browser reads the page after this returns, so it cannot be the temporary file.
    const preview = join(service.ownDir, "share-preview.html");
    await writeWholeFile(preview, pieces);
    const plan = { ...(await planFor(preview)), preview };
    await confirm(plan);
    if (!handler) checkGistSize(plan.bytes);
    return { plan };
  }

  return withTemporaryPage(async (page) => {
    if (!(await runStep("render", (signal) => writeUnlessCancelled(page, pieces, signal)))) return {};
    const plan = await planFor(page);
    if (!handler) checkGistSize(plan.bytes);
    if (!(await confirm(plan))) return { plan };
    const about = { id: session.header.id, title: sessionTitle(session) };
    const upload = { agentDir, env, viewer: readSettings(service).gistViewer, session: about, fragment, onGistStart };
    return {
      plan,
      outcome: await runStep(handler ? "handler" : "gist", (signal) => sharePage(page, { ...upload, signal })),
    };
  });
}

async function writeUnlessCancelled(page: string, pieces: Pieces, signal?: AbortSignal): Promise<boolean> {
  await writeFile(page, pieces, { signal }).catch((cause: Error) => {
    if (signal?.aborted) return;
    throw new SessionServiceError("write-failed", `Cannot write the page to share: ${cause.message}`, { cause });
  });
  return !signal?.aborted;
}

const messageCount = (session: Session): number => session.nodes.filter((node) => node.type === "message").length;
