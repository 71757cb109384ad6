import { encodeLine } from "./json-line.ts";
import { promptText, sessionName } from "./naming.ts";
import type { EntryOf } from "./schema/entry.ts";
import type { SessionHeader } from "./schema/header.ts";
import { type EntryNode, Session } from "./session.ts";

// Each selection is a view: it reads entries from its source on demand, and is usable only while that is.

/** The path through `leafId` as a session of its own, with the labels and the name that the source has now. */
export function selectBranch(session: Session, leafId: string | null = session.leafId): Session {
  return selectPath(session, session.path(leafId));
}

/** The last `turns` turns of the active branch. */
export function selectLastTurns(session: Session, turns: number): Session {
  const path = session.path();
  let left = turns;
  const start = path.findLastIndex(
    (node) => node.type === "message" && promptText(session.entry(node)) !== undefined && --left <= 0,
  );
  return selectPath(session, path.slice(Math.max(start, 0)));
}

/** The same entries under another header. */
export function withHeader(session: Session, header: SessionHeader): Session {
  return new Session({ header, nodes: session.nodes, problems: session.problems, line: (node) => session.line(node) });
}

function selectPath(session: Session, path: readonly EntryNode[]): Session {
  const onPath = new Set(path.map((node) => node.id));
  const latestLabels = new Map<string, EntryNode>();
  for (const node of session.nodes) {
    if (node.type !== "label") continue;
    const { targetId } = session.entry(node) as EntryOf<"label">;
    if (onPath.has(targetId)) latestLabels.set(targetId, node);
  }
  // A name on the path would outrank the header's title, so the latest one has to follow it.
  const isName = (node: EntryNode): boolean => node.type === "session_info";
  const latestName = path.some(isName) ? session.nodes.filter(isName).slice(-1) : [];
  const carried = [...latestLabels.values(), ...latestName].filter((node) => !onPath.has(node.id));

  const nodes = [...path, ...carried].map((node, at, all) => ({ ...node, parentId: all[at - 1]?.id ?? null }));
  const title = sessionName(session);
  const { title: _, ...header } = session.header;
  return new Session({
    header: title ? { ...header, title } : header,
    nodes,
    problems: session.problems,
    line({ id, parentId }) {
      const source = session.node(id) as EntryNode;
      return source.parentId === parentId ? session.line(source) : encodeLine({ ...session.record(source), parentId });
    },
  });
}
