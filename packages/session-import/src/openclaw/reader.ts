import type { JsonObject, Problem } from "@baton/session-format";
import { textOf } from "../loose-json.ts";
import { type Dialect, readPiFormat } from "../omp/reader.ts";
import type { Reader } from "../transcript.ts";
import { bodiesOf, isKnownType } from "./entries.ts";

const OPENCLAW: Dialect = {
  isKnownType,
  bodiesOf,
  leafAfter(entry, leafId) {
    const { type, targetId, appendMode } = entry as JsonObject;
    if (type === "leaf") return targetId === null ? null : (textOf(targetId) ?? leafId);
    return appendMode === "side" ? leafId : entry.id;
  },
};

export const readOpenClaw: Reader = async (chunks, options) => {
  const transcript = await readPiFormat(chunks, options, OPENCLAW);
  // OpenClaw numbers its format by itself: its version 4 has the entries of pi's 3, and is no newer one of Baton's.
  const problems = transcript.problems.filter(({ kind }) => kind !== "newer-version");
  // It can start a file with no header, and nothing is lost then but the folder.
  const isHeader = ({ kind }: Problem): boolean => kind === "damaged-header";
  const notes = [...problems.filter(isHeader), ...transcript.notes];
  return { ...transcript, problems: problems.filter((problem) => !isHeader(problem)), notes };
};
