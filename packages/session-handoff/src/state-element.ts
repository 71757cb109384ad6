import { printable, readTodos, type Todo, textTokens } from "@baton/session-format";

// Agents drop the fields that they do not know and keep text, so the state travels as JSON inside the brief. The next
// model and the next hand-off read the same copy.

export interface WorkState {
  /** The most recently changed is first. */
  changedFiles: string[];
  plan: Todo[];
  /** Whether the last turn stopped before its answer, as it does when the quota runs out. */
  isUnfinished?: boolean;
}

const ELEMENT = /^<baton-state>\n([^<]*)\n<\/baton-state>$/m;
const LONGEST_ITEM = 400;

/** Each list takes at most `listTokens`. Undefined if there is nothing to tell. */
export function stateElement({ changedFiles, plan }: WorkState, listTokens: number): string | undefined {
  if (changedFiles.length === 0 && plan.length === 0) return undefined;
  const steps = plan.map(({ status, content }) => ({ status, content: shortened(content) }));
  const open = steps.filter(({ status }) => status !== "completed");
  const isWhole = open.length > 0 && linesWithin(steps, listTokens).length === steps.length;
  const lists = Object.entries({ changedFiles: changedFiles.map(shortened), plan: isWhole ? steps : open });
  const fields = lists.map(([name, items]) => {
    const lines = linesWithin(items, listTokens);
    const more = lines.length < items.length ? `, "${name}LeftOut": ${items.length - lines.length}` : "";
    return `"${name}": [${lines.join(",")}]${more}`;
  });
  return `<baton-state>\n{${fields.join(",\n")}}\n</baton-state>`;
}

/** The lists of an earlier brief, which may be all that is left of the calls behind them. */
export function stateIn(brief: string): WorkState | undefined {
  try {
    const { changedFiles, plan } = JSON.parse(ELEMENT.exec(brief)?.[1] ?? "");
    return {
      changedFiles: changedFiles.filter((path: unknown) => typeof path === "string"),
      plan: readTodos(plan) ?? [],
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
