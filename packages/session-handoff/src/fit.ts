import { contentText, type Omitted, type Session } from "@baton/session-format";
import { type Allotment, allot, type Sizes } from "./allot.ts";
import { brief, type Checkout, type Provenance } from "./brief.ts";
import { SessionHandoffError } from "./errors.ts";
import { ImageLimit } from "./image-limit.ts";
import { contextPart } from "./own-text.ts";
import type { Part, ShellWord, Target, Tools } from "./parts.ts";
import { render, renderWithin, SHORT, SPEECH, tokensOf, WHOLE } from "./render.ts";
import type { WorkState } from "./state-element.ts";
import { contextSteps, isCommand, openingPrompt, type Step } from "./steps.ts";
import { workState } from "./work-state.ts";

const MIN_TOKENS = 500;
/** At most, for the user's words and for each list. */
const BRIEF_TOKENS = { said: 4000, list: 1500 };
/** The steps of a session up to this size are held, and so read only once. */
const HELD_BYTES = 16e6;
const NO_START = "The start of this conversation is missing.";
const GAP = "Part of the conversation is left out here.";
const END_OF_SPEECH = "Up to here, tool calls are left out.";
/** One marker can stand before each of the four steps that always stay, and two after the last of them. */
const MARKER_TOKENS = 6 * tokensOf([contextPart(GAP)]);

export interface FitOptions {
  from: Provenance;
  to: Target;
  /** Default: 100,000. */
  maxTokens?: number;
  shellWord: ShellWord;
  /** From `workState`, for a caller that has brought its paths up to date. */
  state?: WorkState;
  checkout?: Checkout;
}

export interface Fitted {
  parts: Part[];
  omitted: Omitted;
  /** Whether a secret in it was masked. The brief then says how to get the value. */
  hasMasks: boolean;
}

/**
 * The model's context in the target's tools, within `maxTokens`, and closed by the brief. A large session is read once to
 * measure it and once to take what fits, so memory follows the budget and not the session.
 */
export function fitHistory(session: Session, options: FitOptions): Fitted {
  const { from, to, maxTokens = 100_000, shellWord, checkout, state = workState(session) } = options;
  if (!Number.isSafeInteger(maxTokens) || maxTokens < MIN_TOKENS) {
    throw new SessionHandoffError("limit", `The budget must be a whole number of tokens, at least ${MIN_TOKENS}.`);
  }
  const shell = { cwd: session.header.cwd, shellWord };
  const held = isSmall(session) ? [...contextSteps(session, shell)] : undefined;
  const sizes = Array.from(held ?? contextSteps(session, shell), (step) => measure(step, to.tools));
  if (sizes.length === 0)
    throw new SessionHandoffError("no-conversation", "This session has no conversation to hand off.");

  // Just after a compaction the context has no prompt, and agents list no session without one.
  const opening = sizes.some(({ kind }) => kind === "prompt") ? [] : [openingPrompt(session)];
  sizes.unshift(...opening.map((step) => measure(step, to.tools)));
  function* steps(): Generator<Step> {
    yield* opening;
    yield* held ?? contextSteps(session, shell);
  }

  const share = (maxTokens - MIN_TOKENS * 0.9) / 5;
  const tokens = { said: Math.min(share, BRIEF_TOKENS.said), list: Math.min(share / 1.5, BRIEF_TOKENS.list) };
  const about = { from, state, checkout, tokens, shellWord };
  const roomBeside = (held: string): number => {
    const longest = brief({ turns: 1e8, toolCalls: 1e8, shortened: 1e8, images: 1e8 }, true, { ...about, held });
    return maxTokens - tokensOf([longest]) - MARKER_TOKENS;
  };
  // Whatever is cut may hold words of the user's, for which the brief then needs room.
  const whole = sizes.reduce((sum, size) => sum + size.whole, 0);
  const roomIfWhole = whole <= maxTokens ? roomBeside(saidIn([...steps()])) : 0;
  const room = whole <= roomIfWhole ? roomIfWhole : roomBeside("");
  if (room < 0) throw new SessionHandoffError("limit", `A budget of ${maxTokens} tokens does not hold the brief.`);

  const { parts, omitted } = take(steps(), allot(sizes, room), to);
  if (parts[0]?.kind === "reply") parts.unshift(contextPart(NO_START));
  const calls = parts.flatMap((part) => (part.kind === "reply" ? part.calls : []));
  for (const [at, call] of calls.entries()) call.id = `baton_${at + 1}`;
  const isMasked = (part: Part): boolean => JSON.stringify(part).includes("[REDACTED:");
  const closingWith = (said: number): Part =>
    brief(omitted, parts.some(isMasked), { ...about, held: saidIn(parts), tokens: { ...tokens, said } });
  // Other words of the user's may fill their share more tightly than those that room was kept for.
  let closing = closingWith(tokens.said);
  for (let said = tokens.said; said >= 1 && tokensOf([...parts, closing]) > maxTokens; said *= 0.8)
    closing = closingWith(said);
  return { parts: [...parts, closing], omitted, hasMasks: isMasked(closing) };
}

const saidIn = (parts: (Part | Step)[]): string =>
  parts.map((part) => (part.kind === "reply" ? "" : contentText(part.content))).join("\n");

/** Stops counting early, since asking for a converted entry's size converts it. */
function isSmall(session: Session): boolean {
  let bytes = 0;
  for (const { size } of session.nodes) {
    bytes += size;
    if (bytes > HELD_BYTES) return false;
  }
  return true;
}

function measure(step: Step, tools: Tools): Sizes {
  const [whole, short, speech] = [WHOLE, SHORT, SPEECH].map((limits) => tokensOf(render(step, limits, tools)));
  return { kind: step.kind, isCommand: isCommand(step), whole, short, speech } as Sizes;
}

function take(
  steps: Iterable<Step>,
  allotted: Allotment[],
  { tools, refusedImageTypes }: Target,
): Omit<Fitted, "hasMasks"> {
  const parts: Part[] = [];
  const omitted: Omitted = { turns: 0, toolCalls: 0, shortened: 0, images: 0 };
  const images = new ImageLimit(refusedImageTypes);
  const lastSpeech = allotted.findLastIndex(({ form }) => form === "speech");
  let at = -1;
  for (const step of steps) {
    const { form, tokens } = allotted[++at] as Allotment;
    const limits = form === "whole" ? WHOLE : form === "short" ? SHORT : SPEECH;
    const kept =
      form === "gone" ? [] : form === "capped" ? renderWithin(step, tokens, tools) : render(step, limits, tools);
    const inputs = [step.content, ...step.uses.map(({ output }) => output)].flat();
    omitted.images += inputs.filter((block) => block.type === "image").length;
    if (kept.length === 0) {
      omitted.toolCalls += step.uses.length;
      if (step.kind === "prompt") omitted.turns++;
    } else if (form !== "whole") omitted.shortened++;

    for (const part of kept) {
      images.add(part);
      parts.push(part);
    }
    if (form === "gone" && allotted[at + 1]?.form !== "gone") parts.push(contextPart(GAP));
    if (at === lastSpeech) parts.push(contextPart(END_OF_SPEECH));
  }
  omitted.images -= images.count;
  return { parts, omitted };
}
