import type { JsonObject, NewEntry } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import { type Result, resultBody, textBlock } from "../bodies.ts";
import { draftsFrom } from "../drafts.ts";
import { countOf, objectOf, objectsOf, textOf } from "../loose-json.ts";
import type { ImportOptions } from "../reader-input.ts";
import type { SourceRecord } from "../source-record.ts";
import type { Draft } from "../transcript.ts";
import { blocksOf, contentBlock, isCall, isResult, rawBlocks } from "./blocks.ts";

const DECLINED =
  /^(Error: )?(The user doesn't want to (proceed|take this action)|\[Request interrupted by user for tool)/;
const SAVED_TO = /^<persisted-output>\s[^\n]*saved to: (.+)/;
export const EXIT_CODE = /^(?:Error: )?Exit code (\d+)/;
const SHELLS = new Set(["Bash", "PowerShell"]);
const PROCESS_TOOLS = new Set(["BashOutput", "TaskOutput"]);

/** Results name no tool, so this remembers the calls that they answer. */
export class ResultReader {
  /** The subagents that results name, each with its call. */
  readonly spawned = new Map<string, string | undefined>();
  readonly #names = new Map<unknown, string>();
  /** For a call that asks after a background command: that command's id. */
  readonly #processes = new Map<unknown, string | undefined>();
  readonly #toolOutput: ImportOptions["toolOutput"];
  readonly #bodies = (record: JsonObject): NewEntry[] =>
    blocksOf(record)
      .filter(isResult)
      .map((block) => this.#body(block, objectOf(record.toolUseResult)));

  constructor(toolOutput: ImportOptions["toolOutput"]) {
    this.#toolOutput = toolOutput;
  }

  hasCall(id: unknown): boolean {
    return this.#names.has(id);
  }

  /** Gives the ids of the record's calls. */
  noteCalls(record: JsonObject): string[] {
    return blocksOf(record)
      .filter(isCall)
      .map(({ id, name, input }) => {
        const { bash_id, task_id } = objectOf(input);
        this.#names.set(id, textOf(name) ?? "unknown");
        if (PROCESS_TOOLS.has(name as string)) this.#processes.set(id, textOf(bash_id) ?? textOf(task_id));
        return textOf(id) ?? "";
      });
  }

  drafts(source: SourceRecord, record: JsonObject): Draft[] | undefined {
    const blocks = blocksOf(record).filter(isResult);
    if (blocks.length === 0) return undefined;
    const agentId = textOf(objectOf(record.toolUseResult).agentId);
    if (agentId && !this.spawned.has(agentId)) this.spawned.set(agentId, textOf(blocks[0]?.tool_use_id));
    return draftsFrom(source, record, this.#bodies).map((draft, at) => {
      const path = SAVED_TO.exec(startOf(blocks[at] as JsonObject))?.[1];
      const read = path && this.#toolOutput?.(path.trim());
      return read ? withFullOutput(draft, rawBlocks(blocks[at]?.content).map(contentBlock), read) : draft;
    });
  }

  #body(block: JsonObject, recorded: JsonObject): NewEntry {
    const name = this.#names.get(block.tool_use_id) ?? "unknown";
    const content = rawBlocks(block.content).map(contentBlock);
    const isError = block.is_error === true || textOf(objectOf(block.content).type)?.endsWith("_error") === true;
    const start = startOf(block);
    const asked = this.#processes.get(block.tool_use_id);
    const started = SHELLS.has(name)
      ? /^Command .{0,60}background.{0,30} with ID: ([\w-]+)/.exec(start)?.[1]
      : undefined;
    const code = asked
      ? /<exit_code>(-?\d+)</.exec(start)?.[1]
      : isError && SHELLS.has(name) && EXIT_CODE.exec(start)?.[1];
    const result: Result = {
      content,
      isError,
      exitCode: code ? Number(code) : undefined,
      patch: unifiedDiff(recorded.structuredPatch),
      declined: isError && DECLINED.test(start),
      process: asked ?? textOf(recorded.backgroundTaskId) ?? started,
      fullOutputPath: SAVED_TO.exec(start)?.[1],
    };
    return resultBody(textOf(block.tool_use_id) ?? "", name, result);
  }
}

function startOf({ content }: JsonObject): string {
  return (textOf(content) ?? textOf(rawBlocks(content)[0]?.text) ?? "").slice(0, 2000);
}

function unifiedDiff(hunks: unknown): string | undefined {
  const texts = objectsOf(hunks).map(({ oldStart, oldLines, newStart, newLines, lines }) => {
    const range = `@@ -${countOf(oldStart)},${countOf(oldLines)} +${countOf(newStart)},${countOf(newLines)} @@`;
    return `${[range, lines].flat().join("\n")}\n`;
  });
  return texts.join("") || undefined;
}

/** Claude Code moves long output to another file, and gives the model a preview. The session gets all of it. */
function withFullOutput(draft: Draft, preview: Result["content"], read: () => string | undefined): Draft {
  const body = (): NewEntry => {
    const entry = draft.body();
    const text = read();
    if (text === undefined || entry.type !== "message") return entry;
    return { ...entry, message: { ...entry.message, content: blocksIn(text) } } as NewEntry;
  };
  return { ...draft, body, sent: preview };
}

/** A result of several blocks is saved as their JSON. */
function blocksIn(text: string): Result["content"] {
  // Other output can start like that, and then does not parse.
  const blocks = /^\[\s*\{\s*"type":\s*"text"/.test(text) && unlessFailing(() => JSON.parse(text));
  return blocks ? rawBlocks(blocks).map(contentBlock) : [textBlock(text)];
}
