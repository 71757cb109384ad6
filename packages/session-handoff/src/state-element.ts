import { type Commit, printable, readTodos, type Todo, textTokens } from "@baton/session-format";
import type { Failure } from "./open-failure.ts";

// Agents drop the fields that they do not know and keep text, so the state travels as JSON inside the brief. The next
// model and the next hand-off read the same copy.

export interface WorkState {
  /** What the user said, the oldest first. */
  instructions: string[];
  /** The most recently changed is first, as is the latest commit. */
  changedFiles: string[];
  commits: Commit[];
  /** Empty once it is no longer followed. */
  plan: Todo[];
  failure?: Failure;
  /** Where its repository was last known to stand. */
  branch?: string;
  commit?: string;
  /** Whether the last turn stopped before its answer, as it does when the quota runs out. */
  isUnfinished?: boolean;
}

const ELEMENT = /^<baton-state>\n([^<]*)\n<\/baton-state>$/m;
const COMMIT_LINE = /^(?:([\da-f]{7,64}) )?(.*?)(?: \[in (\/.*)\])?$/s;
const LONGEST_ITEM = 400;

/** Each list takes at most `listTokens`. Undefined if there is nothing to tell. */
export function stateElement({ changedFiles, plan, commits }: WorkState, listTokens: number): string | undefined {
  if (changedFiles.length + plan.length + commits.length === 0) return undefined;
  const steps = plan.map(({ status, content }) => ({ status, content: shortened(content) }));
  const open = steps.filter(({ status }) => status !== "completed");
  const isWhole = open.length > 0 && linesWithin(steps, listTokens).length === steps.length;
  const made = commits.map(({ hash, subject, elsewhere }) =>
    shortened([hash, subject, elsewhere && `[in ${elsewhere}]`].filter(Boolean).join(" ")),
  );
  const lists = Object.entries({
    changedFiles: changedFiles.map(shortened),
    plan: isWhole ? steps : open,
    ...(made.length > 0 && { commits: made }),
  });
  const fields = lists.map(([name, items]) => {
    const lines = linesWithin(items, listTokens);
    const more = lines.length < items.length ? `, "${name}LeftOut": ${items.length - lines.length}` : "";
    return `"${name}": [${lines.join(",")}]${more}`;
  });
  return `<baton-state>\n{${fields.join(",\n")}}\n</baton-state>`;
}

/** The lists of an earlier brief, which may be all that is left of the calls behind them. */
export function stateIn(brief: string): Pick<WorkState, "changedFiles" | "plan" | "commits"> | undefined {
  try {
    const { changedFiles, plan, commits = [] } = JSON.parse(ELEMENT.exec(brief)?.[1] ?? "");
    return {
      changedFiles: changedFiles.filter((path: unknown) => typeof path === "string"),
      plan: readTodos(plan) ?? [],
      commits: commits.map((line: string): Commit => {
        const [, hash, subject = "", elsewhere] = COMMIT_LINE.exec(line) ?? [];
        return { hash, subject, elsewhere };
      }),
    };
  } catch {
    // It has no state, or one that was edited. The calls that it copied still tell most of it.
    return undefined;
  }
}

/** The first items as JSON, a line each. With `<` escaped, none can end the element. */
function linesWithin(items: unknown[], tokens: number): string[] {
  const lines: string[] = [];
  let left = tokens;
  for (const item of items) {
    const line = `\n${JSON.stringify(item).replaceAll("<", "\\u003c")}`;
    left -= textTokens(`${line},`);
    if (left < 0) break;
    lines.push(line);
  }
  return lines;
}

export const shortened = (text: string): string => printable(text.slice(0, LONGEST_ITEM));
