import type { JsonObject } from "@baton/session-format";
import { dataBody } from "../bodies.ts";
import { draftOf } from "../drafts.ts";
import { NO_TIME, objectOf, objectsOf, textOf } from "../loose-json.ts";
import { recordedRepository } from "../recorded-repository.ts";
import { looksLikeMessage, NO_METADATA, readRecords, reportUnknown } from "../records.ts";
import type { SourceRecord } from "../source-record.ts";
import { StepList } from "../step-list.ts";
import type { Findings, Reader, Step, Transcript } from "../transcript.ts";
import { ChatLog, isChange, isChat } from "./chat-log.ts";
import { metadataOf, roundsOf } from "./rounds.ts";
import { ShownResponse } from "./shown-response.ts";
import { TurnEntries, timeAt } from "./turn-entries.ts";
import { pathIn } from "./uris.ts";

const UNKNOWN = "vscode.unknown";
const PART = "vscode.part";

/** A file is a log of changes to one chat. Older versions and exports hold the chat itself. */
export const readVscode: Reader = async (chunks, options) => {
  const log = new ChatLog();
  const strays: { record: JsonObject; source: SourceRecord }[] = [];
  let hasLoss = false;
  const findings = await readRecords(chunks, options, {
    isTopLevel: (record) =>
      isChange(record) || (isChat(record) && "sessionId" in record && "responderUsername" in record),
    onRecord(record, source, findings) {
      const { line } = source;
      if (isChat(record)) return log.start(record, line);
      if (!isChange(record)) reportUnknown(findings, record.kind, line, "k" in record || looksLikeMessage(record));
      else if (log.apply(record, line)) return;
      // The draft in the input box is no part of the conversation.
      else if ((record.k as unknown[])[0] !== "requests") return;
      else if (!hasLoss) {
        hasLoss = true;
        findings.problems.push({
          kind: "unknown-record",
          line,
          message: "changes a turn that is missing; kept as data",
        });
      }
      strays.push({ record, source });
    },
  });
  if (!log.hasStart) findings.problems.push(NO_METADATA);

  const { chat, requests } = log;
  const timestamp = timeAt(chat.creationDate) ?? timeAt(requests[0]?.timestamp) ?? NO_TIME;
  const { list, inlineSubagents } = conversationOf(log, timestamp, findings);
  const time = list.leaf?.drafts.at(-1)?.place.time ?? timestamp;
  for (const { record, source } of strays)
    list.add([draftOf({ key: source.key, time, size: source.size }, dataBody(UNKNOWN, record))]);

  const { folder, roots = [] } = (await options.workspace?.()) ?? {};
  const { remoteUrl, localHeadCommit, localBranch } = objectOf(chat.repoData);
  return {
    ...findings,
    steps: list.steps,
    leaf: list.leaf,
    inlineSubagents,
    spawned: new Map(),
    id: textOf(chat.sessionId),
    timestamp,
    cwd: pathIn(chat.workingDirectory) ?? folder ?? firstRoot(requests) ?? roots[0] ?? "",
    title: textOf(chat.customTitle) ?? textOf(chat.computedTitle),
    otherHeaderFields: {
      repository: recordedRepository(remoteUrl, localHeadCommit),
      gitBranches: textOf(localBranch) ? [localBranch as string] : undefined,
    },
  };
};

function conversationOf(
  log: ChatLog,
  start: string,
  findings: Findings,
): { list: StepList } & Pick<Transcript, "inlineSubagents"> {
  const { requests, turns } = log;
  const list = new StepList();
  const inlineSubagents: Transcript["inlineSubagents"] = [];
  const steps = new Map<JsonObject | undefined, Step>();
  const following = new Map(turns.map(({ request, previous }) => [previous, request]));
  const summaries = summariesIn(requests);
  for (const [at, { request, previous, line }] of turns.entries()) {
    list.leaf = steps.get(previous);
    // The earliest versions time only the chat's start and its last message.
    const stamp = request.timestamp ?? (at > 0 && request === requests.at(-1) ? log.chat.lastMessageDate : undefined);
    const time = timeAt(stamp) ?? list.leaf?.drafts.at(-1)?.place.time ?? start;
    const entries = new TurnEntries(request, textOf(request.requestId) ?? `request${at}`, time);
    const shown = new ShownResponse(request.response);
    entries.addPrompt();
    entries.addRounds(roundsOf(request, shown, previous, following.get(request)), summaries);
    entries.addFailure();
    for (const part of shown.kept) entries.add("part", dataBody(PART, part));
    for (const part of "message" in request ? shown.unknown : [request]) {
      reportUnknown(findings, part.kind, line, part === request);
      entries.add("unknown", dataBody(UNKNOWN, part));
    }
    inlineSubagents.push(...entries.subagents);
    steps.set(request, list.add(entries.drafts));
  }
  list.leaf = steps.get(requests.findLast((request) => !isUndone(request)));
  return { list, inlineSubagents };
}

/** What was undone stays in the file until the next prompt. With `afterUndoStop`, only the turn's end was. */
const isUndone = ({ isHidden, shouldBeRemovedOnSend: removal }: JsonObject): boolean =>
  isHidden === true || (Boolean(removal) && !objectOf(removal).afterUndoStop);

/** A summary can be stored with a later request than the one whose round it follows. */
function summariesIn(requests: JsonObject[]): Map<unknown, string> {
  const summaries = new Map<unknown, string>();
  for (const metadata of requests.map(metadataOf)) {
    const onRounds = objectsOf(metadata.toolCallRounds).map(({ id, summary }) => ({
      toolCallRoundId: id,
      text: summary,
    }));
    for (const { toolCallRoundId: id, text } of [...onRounds, ...objectsOf(metadata.summaries ?? [metadata.summary])])
      if (textOf(id) && textOf(text)) summaries.set(id, text as string);
  }
  return summaries;
}

/** The workspace's first folder as the chat itself has it: the base of a reply's links, or the key of Copilot's context. */
function firstRoot(requests: JsonObject[]): string | undefined {
  for (const request of requests) {
    const { globalContextCacheKey, cacheKey } = metadataOf(request);
    const base = objectsOf(request.response).find(({ baseUri }) => baseUri)?.baseUri;
    const root = pathIn(base) ?? pathIn(textOf(globalContextCacheKey ?? cacheKey)?.split(",")[0]);
    if (root) return root;
  }
  return undefined;
}
