import { type EntryNode, promptText, type Session } from "@baton/session-format";
import { SessionServiceError } from "../errors.ts";

const NEIGHBOURS = 6;

export interface PlaceOptions {
  /** An entry's id, or the start of it. It may be on any branch. */
  at?: string;
  /** How many messages to give on each side of `at`. */
  around?: number;
  /** Only the last so many turns. */
  last?: number;
}

/** A stretch of one branch. */
export interface Place {
  nodes: EntryNode[];
  /** The entry that was asked for. */
  focus?: EntryNode;
  /** How many of the branch's messages come before and after the stretch. */
  earlier: number;
  later: number;
  isActiveBranch: boolean;
}

const isMessage = (node: EntryNode): boolean => node.type === "message";

/** What to read of a session: by default all of its active branch. A call is never parted from its result. */
export function selectPlace(session: Session, { at, around = NEIGHBOURS, last }: PlaceOptions = {}): Place {
  if (at !== undefined && last !== undefined) {
    throw new SessionServiceError("bad-options", "A place and the last turns exclude each other. Choose one.");
  }
  const focus = at === undefined ? undefined : entryNamed(session, at);
  const active = session.path();
  const isActiveBranch = !focus || active.includes(focus);
  const path = isActiveBranch ? active : session.path(latestLeafUnder(session, focus));
  let [start, end] = [0, path.length];
  if (focus) {
    const isResult = (node: EntryNode | undefined): boolean => {
      const entry = node && session.entry(node);
      return entry?.type === "message" && entry.message.role === "toolResult";
    };
    const reach = (step: 1 | -1): number => {
      let index = path.indexOf(focus);
      for (let left = around; path[index + step] && (left > 0 || isResult(path[index + Math.max(step, 0)])); ) {
        index += step;
        left -= Number(isMessage(path[index] as EntryNode));
      }
      return index;
    };
    [start, end] = [reach(-1), reach(1) + 1];
  } else if (last !== undefined) {
    let left = last;
    const isFirst = (node: EntryNode): boolean => promptText(session.entry(node)) !== undefined && --left <= 0;
    start = Math.max(path.findLastIndex(isFirst), 0);
  }
  const [earlier = 0, later = 0] = [path.slice(0, start), path.slice(end)].map((part) => part.filter(isMessage).length);
  return { nodes: path.slice(start, end), focus, earlier, later, isActiveBranch };
}

function entryNamed(session: Session, at: string): EntryNode {
  const whole = session.node(at);
  const [node, ...others] = whole ? [whole] : session.nodes.filter(({ id }) => at !== "" && id.startsWith(at));
  if (!node)
    throw new SessionServiceError("no-entry", `The session has no entry '${at}'. A search shows the ids of its hits.`);
  if (others.length > 0) {
    throw new SessionServiceError("ambiguous", `${others.length + 1} entries start with '${at}'. Give more of the id.`);
  }
  return node;
}

function latestLeafUnder(session: Session, top: EntryNode): string {
  const latestChild = new Map(session.nodes.map(({ id, parentId }) => [parentId, id]));
  let leaf = top.id;
  for (let child = latestChild.get(leaf); child; child = latestChild.get(leaf)) leaf = child;
  return leaf;
}
