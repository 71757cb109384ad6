// Text leaves the machine, or goes to another provider, only through here. A sender names its way, and takes all that
// it sends from the `WayOut`: a session as an `Outgoing`, and any other text as an `OutgoingText`.
import type { CatalogRow } from "@baton/session-catalog";
import { type Session, shortTitle } from "@baton/session-format";
import {
  type Redaction,
  Redactor,
  type RedactorOptions,
  type SelectOptions,
  selectForAgent,
  selectShareable,
} from "@baton/session-redact";
import { type LiveSession, withSession } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { copiedFrom } from "./giveaway-note.ts";
import { maskOptions } from "./mask-options.ts";
import { type StoredOptions, storedGiveaways } from "./stored-giveaways.ts";

interface Policy extends Pick<RedactorOptions, "onlyLikely" | "keepIdentity"> {
  select(session: Session, options: SelectOptions): Session;
}

/** `test/ways-out.test.ts` looks for its canaries in the bytes of each of these. */
export const WAYS_OUT = {
  share: { select: selectShareable },
  site: { select: selectShareable },
  summary: { select: selectShareable },
  team: { select: selectShareable },
  // A hit can be on any branch.
  mcp: { select: (session) => selectShareable(session, { allBranches: true }) },
  // The next agent works in these very folders, and on files in which a random word is mostly test data.
  handoff: { select: selectForAgent, onlyLikely: true, keepIdentity: true },
  hook: { select: selectForAgent, onlyLikely: true, keepIdentity: true },
} satisfies Record<string, Policy>;

declare const passed: unique symbol;

/** A session as it may leave. */
export type Outgoing = Redaction & { readonly [passed]: true };
/** A text that may leave. */
export type OutgoingText = string & { readonly [passed]: true };

type OpenSession = Pick<LiveSession, "session" | "system">;

export interface WayOutOptions extends StoredOptions, Pick<RedactorOptions, "keepSecrets"> {}

export interface WayOut {
  /** Selects, and masks what `narrow` leaves of that. The session must be one that the way was opened for. */
  take(source: OpenSession, options?: SelectOptions & { narrow?(selected: Session): Session }): Outgoing;
  /** Pass the whole text, and cut it afterwards. `field` says what it is, such as `id`. */
  text(text: string, field?: string): OutgoingText;
}

export interface ListedWayOut extends WayOut {
  /** Undefined if the session could not be read. Nothing is then known of its secrets, so none of its text may leave. */
  title: OutgoingText | undefined;
}

/**
 * Masks with all that a session gives away, on any branch and in the parts that stay behind, and so do the sessions that
 * it was copied from. Without a session, it is for text that belongs to none, such as an error.
 */
export async function wayOut(
  service: Service,
  way: keyof typeof WAYS_OUT,
  source?: OpenSession,
  options: WayOutOptions = {},
): Promise<WayOut> {
  const policy: Policy = WAYS_OUT[way];
  return through(await informedRedactor(service, source, { ...options, ...policy }), policy);
}

/** The same for listed sessions, which need not be opened. Each has its own: one's password is another's plain word. */
export async function waysOut(
  service: Service,
  way: keyof typeof WAYS_OUT,
  rows: readonly CatalogRow[],
  options: StoredOptions,
): Promise<(row: CatalogRow) => ListedWayOut> {
  const policy: Policy = WAYS_OUT[way];
  const masking = maskOptions(service);
  const paths = rows.map(({ path }) => path);
  const notesOn = await storedGiveaways(service, paths, masking, options);
  const opened = new Map<string, ListedWayOut>();
  function open({ path, title }: CatalogRow): ListedWayOut {
    const notes = notesOn([path]);
    const redactor = new Redactor({ ...masking, ...policy });
    for (const note of notes.values()) redactor.learn(note);
    const [note, out] = [notes.get(path), through(redactor, policy)];
    // An agent can keep a name apart from the session. If the list cut it short, its last word may be half a secret.
    const whole = note?.title?.listed === title ? note.title.shareable : title.replace(/[!-~]*…$/, "…");
    return { ...out, title: note && (shortTitle(out.text(whole)) as OutgoingText) };
  }
  return (row) => opened.get(row.path) ?? (opened.set(row.path, open(row)).get(row.path) as ListedWayOut);
}

function through(redactor: Redactor, { select }: Policy): WayOut {
  return {
    take({ session, system }, { narrow = (selected: Session) => selected, ...selection } = {}) {
      const shared = system && { systemPrompt: system.publicPrompt ?? "", tools: system.tools };
      return redactor.redact(narrow(select(session, selection)), shared) as Outgoing;
    },
    text: (raw, field) => redactor.text(raw, field) as OutgoingText,
  };
}

/** Also for an export with `redact`, which is the user's own copy and so leaves nothing out. */
export async function informedRedactor(
  service: Service,
  source: OpenSession | undefined,
  { snapshot, signal, ...options }: WayOutOptions & RedactorOptions = {},
): Promise<Redactor> {
  const masking = maskOptions(service);
  const redactor = new Redactor({ ...masking, ...options });
  if (!source) return redactor;
  redactor.learnFrom(source.session, source.system);
  const names = copiedFrom(source.session);
  const notesOn = await storedGiveaways(service, names, masking, { snapshot, signal });
  for (const note of notesOn(names).values()) redactor.learn(note);
  return redactor;
}

/** Hands `use` what a share of the session would hold, and a function that masks other text in the same way. */
export function withMaskedSession<Result>(
  service: Service,
  ref: Ref,
  use: (outgoing: Outgoing, maskText: (text: string) => OutgoingText) => Promise<Result>,
): Promise<Result> {
  return withSession(service, ref, async (source) => {
    const way = await wayOut(service, "share", source);
    return use(way.take(source), (text) => way.text(text));
  });
}
