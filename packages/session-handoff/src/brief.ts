import { describeOmitted, type Omitted } from "@baton/session-format";
import { withoutOwnTags } from "./own-text.ts";
import { type Part, type ShellWord, textBlock } from "./parts.ts";
import { shortened, stateElement, type WorkState } from "./state-element.ts";

export interface Provenance {
  agent: string;
  id: string;
  /** The arguments with which `baton show` reads the source; none if it is not stored. */
  show: string[];
  /** The source's folder, if the new session has another. */
  formerCwd?: string;
}

interface BriefOptions {
  from: Provenance;
  state: WorkState;
  /** The most that each of the state's lists takes. */
  listTokens: number;
  shellWord: ShellWord;
}

/** Tells the next model where the work came from and where it stands. */
export function brief(omitted: Omitted, hasMasks: boolean, { from, state, listTokens, shellWord }: BriefOptions): Part {
  const loss = describeOmitted(omitted);
  const showAdvice = ` To read the original, run: baton show ${from.show.map(shellWord).join(" ")}`;
  const paragraphs = [
    `Baton moved this conversation here from ${from.agent}; its tool calls are shown as yours. Carry on with the same work from the user's next message. Read a file again before you edit it.`,
    state.isUnfinished && "The last turn was cut off before it was done.",
    hasMasks && "[REDACTED:…] stands for a secret. Never write that text: read the value again from its file.",
    from.formerCwd &&
      `The work was done in ${shortened(from.formerCwd).replace(/\s*\n\s*/g, " ")}, which is not here. Look for its files in the current folder.`,
    `${loss ? `To fit: ${loss}.` : "Nothing was cut to fit."}${from.show.length > 0 ? showAdvice : ""}`,
  ];
  const start = `<baton-handoff from="${attribute(from.agent)}" session="${attribute(from.id)}">`;
  const prose = withoutOwnTags(paragraphs.filter(Boolean).join("\n\n"));
  const body = [prose, stateElement(state, listTokens)].filter(Boolean).join("\n\n");
  return { kind: "context", content: [textBlock(`${start}\n${body}\n</baton-handoff>`)] };
}

const attribute = (value: string): string => value.replace(/["<>\s]/g, "_").slice(0, 100);
