import { innerText, type JsonObject } from "@baton/session-format";
import { NO_TIME, objectOf, textOf, timeOf } from "../loose-json.ts";
import { recordedRepository } from "../recorded-repository.ts";
import { NO_METADATA } from "../records.ts";
import type { Reader } from "../transcript.ts";
import { type BuilderState, ConversationBuilder } from "./conversation.ts";
import { MirrorFilter } from "./mirrors.ts";
import { readRollout } from "./rollout.ts";
import { type RolloutItem, wordsOf } from "./rollout-item.ts";

/** What the items say about the session as a whole. */
interface Facts {
  timestamp?: string;
  cwd?: string;
  title?: string;
  /** The base branch, if the first prompt is that of `codex review`, and otherwise "". */
  reviewedAgainst?: string;
}

const REVIEW = /^Review the code changes against the base branch '([^'\n]+)'\. The merge base/;

interface MarkState {
  meta: JsonObject;
  facts: Facts;
  builder: BuilderState;
}

export const readCodex: Reader = async (chunks, options) => {
  const before = options.from?.state as MarkState | undefined;
  const facts = { ...before?.facts };
  const builder = new ConversationBuilder(before?.builder);
  const mirrors = new MirrorFilter((item) => builder.take(item));
  const sink = {
    take(item: RolloutItem): void {
      facts.timestamp ??= item.source.time;
      facts.cwd ??= cwdIn(item);
      if (item.kind === "input-echo") facts.reviewedAgainst ??= REVIEW.exec(wordsOf(item))?.[1] ?? "";
      if (item.kind !== "name") mirrors.push(item);
      else if (!item.isInherited) facts.title = textOf(item.payload.thread_name) ?? facts.title;
    },
    startUndone(): () => void {
      mirrors.flush();
      const comeBack = builder.startBranch();
      return () => {
        mirrors.flush();
        comeBack();
      };
    },
  };
  const { meta, problems, notes } = await readRollout(chunks, options, sink, before);
  mirrors.flush();
  if (!meta) problems.push(NO_METADATA);

  const { id, timestamp, cwd, source, forked_from_id, parent_thread_id, history_base, git } = meta ?? {};
  const { subagent } = objectOf(source);
  const { repository_url, commit_hash } = objectOf(git);
  const branch = textOf(objectOf(git).branch);
  const repository = recordedRepository(repository_url, commit_hash);
  const conversation = builder.finish();
  const { mark } = builder;
  const needed = {
    id,
    timestamp,
    cwd,
    source,
    forked_from_id,
    parent_thread_id,
    history_base,
    git: { branch, repository_url: repository?.url, commit_hash },
  };
  return {
    ...conversation,
    id: textOf(id),
    timestamp: timeOf(timestamp) ?? facts.timestamp ?? NO_TIME,
    cwd: textOf(cwd) ?? facts.cwd ?? "",
    title:
      facts.title ??
      (facts.reviewedAgainst && branch ? `Review ${branch} against ${facts.reviewedAgainst}` : undefined),
    parentSession: [forked_from_id, parent_thread_id, objectOf(objectOf(subagent).thread_spawn).parent_thread_id]
      .map(textOf)
      .find(Boolean),
    otherHeaderFields: { gitBranches: branch ? [branch] : undefined, repository },
    isSubagent: subagent !== undefined,
    spawned: builder.spawned,
    problems,
    notes,
    mark: mark && { ...mark, state: { meta: needed, facts, builder: mark.state } satisfies MarkState },
    needsEarlier: builder.needsEarlier,
  };
};

/** The first generation names its folder only in the text that it gives the model. */
function cwdIn(item: RolloutItem): string | undefined {
  if (item.kind !== "input")
    return item.kind === "settings" || item.kind === "meta" ? textOf(item.payload.cwd) : undefined;
  const context = innerText(wordsOf(item), "environment_context") ?? "";
  const named = /<cwd>([^<]*)<\/cwd>|^\s*Current working directory: (.+)/m.exec(context.slice(0, 5000));
  return textOf((named?.[1] ?? named?.[2])?.trim());
}
