import { stat } from "node:fs/promises";
import type { SessionShareError } from "./errors.ts";
import { findShareHandler } from "./find-handler.ts";
import { checkLogin, type GhOptions } from "./gh.ts";
import { createGist } from "./gist.ts";
import { checkGistSize, checkViewer, previewUrl } from "./gist-viewer.ts";
import { runHandler } from "./handler.ts";
import { newShare, recordShare, type Share } from "./share-list.ts";
import { webUrl } from "./web-url.ts";

export interface ShareOptions extends GhOptions {
  /** Holds the user's share handler, and the share list under `baton/shares`. */
  agentDir: string;
  /** What the share list says about the session. */
  session?: { id: string; title?: string };
  /** A gist viewer's URL. The gist's id takes the place of `{id}`, or is added at the end. */
  viewer?: string;
  /** Goes after the `#` of the link, such as an encrypted page's key. Neither gh nor a handler sees it. */
  fragment?: string;
  /** Called once the checks have passed and the gist is about to be made. */
  onGistStart?: () => void;
}

export interface Shared {
  share: Share;
  /** The link to open in a browser. Only ever http(s). */
  openUrl: string | undefined;
  /** Set if the page went out but the share list could not be written. */
  notRecorded?: SessionShareError;
}

export type ShareOutcome =
  | ({ cancelled: false } & Shared)
  | {
      cancelled: true;
      /** Settles later, with the share if the cancel came too late. Rejects if that cannot be found out. */
      madeAnyway: Promise<Shared | undefined>;
    };

type Delivery = Pick<Share, "url" | "previewUrl" | "message" | "gist">;

/**
 * Sends a page through the user's handler or, only if there is no handler file, to a secret gist, and records the
 * share. An abort returns at once. Give the page a file name of its own, as `withTemporaryPage` does: that is how a
 * gist is recognised after a cancel.
 */
export async function sharePage(page: string, options: ShareOptions): Promise<ShareOutcome> {
  const signal = options.signal ?? new AbortController().signal;
  const work = deliver(page, options, signal).then((delivery) => delivery && record(delivery, options));
  const shared = await unlessAborted(work, signal);
  return shared ? { cancelled: false, ...shared } : { cancelled: true, madeAnyway: work };
}

/** Undefined if a cancel stopped it in time. */
async function deliver(page: string, options: ShareOptions, signal: AbortSignal): Promise<Delivery | undefined> {
  const unlessCancelled = (error: unknown): undefined => {
    if (!signal.aborted) throw error;
  };
  const handler = await findShareHandler(options.agentDir, options.env);
  if (handler) {
    const result = await runHandler(handler, page, { env: options.env, signal }).catch(unlessCancelled);
    // A handler that gives up on a cancel may just return.
    return signal.aborted && !result?.url && !result?.message ? undefined : result;
  }
  const { size } = await stat(page);
  checkGistSize(size);
  checkViewer(options.viewer);
  await checkLogin(options).catch(unlessCancelled);
  if (!signal.aborted) options.onGistStart?.();
  const created = await createGist(page, options);
  if (!created) return undefined;
  const { url, ...gist } = created;
  return { url, gist, previewUrl: previewUrl(gist, size, options.viewer) };
}

async function record(delivery: Delivery, { agentDir, session, fragment }: ShareOptions): Promise<Shared> {
  const share = newShare({ sessionId: session?.id, title: session?.title, ...delivery, fragment });
  const linkField = share.gist ? "previewUrl" : "url";
  const link = share[linkField];
  if (link && fragment) share[linkField] = `${link}${link.includes("#") ? "&" : "#"}${fragment}`;
  const shared = { share, openUrl: webUrl(share.previewUrl ?? share.url)?.href };
  return recordShare(agentDir, share).then(
    () => shared,
    (notRecorded: SessionShareError) => ({ ...shared, notRecorded }),
  );
}

function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined);
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}
