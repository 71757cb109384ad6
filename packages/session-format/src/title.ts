import { commitsMade } from "./changes/commits.ts";
import { withoutHarnessText } from "./harness-text.ts";
import { promptText, sessionName, shortTitle } from "./naming.ts";
import type { Entry } from "./schema/entry.ts";
import type { Session } from "./session.ts";
import { leadingElements } from "./tagged-text.ts";
import { toolAction } from "./tools/tool-action.ts";

const wordsIn = (list: string): Set<string> => new Set(list.split(/\s+/));

/** A prompt of only these answers a question, or nudges the agent on. */
const FILLER =
  wordsIn(`a again ahead all also an and any are at be bit both but can carry continue could discuss do does done fine
  for from go going good great have hello hey hi i in is it just keep let lets ll look looks me my no nope now of ok okay on option
  or other our please proceed s ship so sounds sure take thank thanks that the them then there these this to try up us we with would
  y yeah yep yes you b c d n what next resume warmup implement execute plan commit 继续 好 好的 是 はい`);
/** A prompt of only these and fillers could be about any work, and its branch tells which. */
const ROUTINE =
  wordsIn(`address branch build change changes check ci code comment comments commit conflict conflicts current draft error
  errors failing fails failures feedback fix latest lint linting main merge need open pr push rebase respond review some test tests read description parent anything everything right if`);
const USUAL_BRANCH = /^(main|master|trunk|develop|HEAD)$/;
const SLASH_COMMAND = /^\/[\w:-]*(\s|$)/;
/** A line that only brings in a plan, or another document that starts with a heading. */
const LEAD_IN =
  /^(?:(?:please )?(?:implement|execute|follow)\b[^\n]{0,30}\bplan[:.]\s+|[^\n]{0,80}\b(?:following|this|below)\b[^\n]{0,40}:\s+(?=#{1,3} )|(?=#{1,3} ))/i;
const HEADING = /^#{1,3} +\S/m;
const BARE_HEADING =
  /^[#* ]*(?:(?:implementation )?plan|context|summary|overview|goal|problem|task|instructions)\**\s*(?:[:–—-]\** +|\n\s*)/i;
const NOT_TYPED = /\[(?:Image|Pasted text) #\d[^\]]*\]|^This session is being continued from.*/gs;
const LOOKED_AT = { messages: 2000, characters: 2000 };

/** One short line to know a session by. */
export function sessionTitle(session: Session): string | undefined {
  const { text } = titleOf(session);
  return text && shortTitle(text);
}

/**
 * The whole text that the title is the start of: the name, else the first prompt that says something, else the first
 * commit's subject, else any prompt or shell command. If it `isSettled`, only a name can take its place later.
 */
export function titleOf(session: Session): { text?: string; isSettled?: boolean } {
  const name = sessionName(session);
  if (name) return { text: name };
  const messages = session.nodes.filter(({ type }) => type === "message").slice(0, LOOKED_AT.messages);
  const weaker: { commit?: string; prompt?: string; command?: string } = {};
  for (const entry of session.entries(messages)) {
    const subject = subjectOf(promptText(entry) ?? "");
    const telling = tellingWords(subject);
    if (telling.length > 0) {
      const [first] = session.header.gitBranches ?? [];
      const addsBranch = first && !USUAL_BRANCH.test(first) && isRoutine(telling);
      return { text: addsBranch ? `${subject} (${first})` : subject, isSettled: true };
    }
    weaker.prompt ||= subject;
    weaker.commit ??= commitIn(entry);
    if (entry.type === "message" && entry.message.role === "bashExecution")
      weaker.command ??= `!${entry.message.command}`;
  }
  return { text: weaker.commit || weaker.prompt || weaker.command };
}

/** The words of a prompt that say something. An answer such as "yes, do both" has none. */
export function tellingWords(text: string): string[] {
  const words =
    text
      .slice(0, LOOKED_AT.characters)
      .toLowerCase()
      .match(/\p{L}[\p{L}\p{M}\d]*/gu) ?? [];
  return words.filter((word) => !FILLER.has(word));
}

/** A prompt without what a harness put around it. Of a plan, its heading. */
function subjectOf(prompt: string): string {
  const text = leadingElements(withoutHarnessText(prompt).replace(NOT_TYPED, ""), (tag) =>
    /[_-]/.test(tag),
  ).rest.trim();
  const leadIn = LEAD_IN.exec(text)?.[0];
  if (leadIn === undefined) return SLASH_COMMAND.test(text) ? "" : text;
  const document = text.slice(leadIn.length);
  const headed = document.slice(Math.max(document.slice(0, LOOKED_AT.characters).search(HEADING), 0));
  return /^[#* ]*(.*?)\**$/m.exec(headed.replace(BARE_HEADING, "").replace(BARE_HEADING, ""))?.[1] || text;
}

function isRoutine(words: string[]): boolean {
  const others = words.filter((word) => !ROUTINE.has(word)).length;
  return others === 0 || (others === 1 && words.length > 3);
}

function commitIn(entry: Entry): string | undefined {
  if (entry.type !== "message" || entry.message.role !== "assistant") return undefined;
  const actions = entry.message.content.flatMap((block) => (block.type === "toolCall" ? toolAction(block) : []));
  return actions.flatMap((action) => (action.kind === "shell" ? commitsMade(action.command, "") : []))[0]?.subject;
}
