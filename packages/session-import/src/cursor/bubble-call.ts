import { diffLines, hunksIn, type JsonObject, type ToolCall, toolAction } from "@baton/session-format";
import { type Result, textBlock } from "../bodies.ts";
import { jsonIn, objectOf, objectsOf, textOf } from "../loose-json.ts";
import { callOf } from "./tools.ts";

/** What the editor adds to a model's arguments for its own use. */
const EDITOR_ARGUMENTS =
  /^(parsingResult|requestedSandboxPolicy|options|repositoryInfo|toolCallId|effectiveUri|charsLimit|noCodeblock|cloudAgentEdit)$/;
const OUTPUT_FIELDS = ["output", "contents", "resultForModel", "result", "markdown"];

/** A bubble's `toolFormerData`, which holds a call and, once it has ended, its result. */
export function bubbleCall(data: JsonObject, fallbackId: string): { call: ToolCall; result?: Result } {
  const result = jsonIn(data.result);
  const patch = patchOf(data, result);
  // Some ids are two, with a line break between them.
  const id = textOf(data.toolCallId)?.replaceAll(/\s/g, "_") ?? fallbackId;
  const name = textOf(data.name) ?? `tool_${data.tool}`;
  const asked = callOf(id, name, argumentsOf(data));
  const call = patch && toolAction(asked).kind === "other" ? withChange(asked, patch) : asked;
  if (data.status === "loading" && !data.result) return { call };

  const error = jsonIn(data.error);
  const failure =
    textOf(error.modelVisibleErrorMessage) ?? textOf(error.clientVisibleErrorMessage) ?? textOf(data.error);
  const exitCode = [result.exitCodeV2, result.exitCode].find((code) => typeof code === "number");
  const declined = result.rejected === true || data.userDecision === "rejected";
  const isError = /^(error|cancelled)$/.test(`${data.status}`) || result.applyFailed === true || declined || !!exitCode;
  const text = failure ?? outputOf(data, result, patch) ?? (isError ? `[${declined ? "rejected" : data.status}]` : "");
  return { call, result: { content: [textBlock(text)], isError, exitCode, declined, patch } };
}

/** `rawArgs` is what the model wrote, where the editor still keeps that. */
function argumentsOf({ rawArgs, params }: JsonObject): unknown {
  const own = [rawArgs, params].map((text) => (typeof text === "string" ? jsonIn(text) : objectOf(text)));
  if (textOf(rawArgs)?.startsWith("*** Begin Patch")) return rawArgs;
  const args = own.find((one) => Object.keys(one).length > 0) ?? {};
  return Object.fromEntries(Object.entries(args).filter(([name]) => !EDITOR_ARGUMENTS.test(name)));
}

function outputOf(data: JsonObject, result: JsonObject, patch: string | undefined): string | undefined {
  const field = OUTPUT_FIELDS.find((name) => typeof result[name] === "string");
  if (field) return result[field] as string;
  if (patch) return "The edit was applied.";
  if (result.notInterrupted) return "";
  if (data.result && data.result !== "{}")
    return typeof data.result === "string" ? data.result : JSON.stringify(data.result);
  return objectOf(data.additionalData).isPruned ? "[Cursor no longer has this result.]" : undefined;
}

/** The editor's own diffs have a space after each line's sign. */
function patchOf(data: JsonObject, result: JsonObject): string | undefined {
  const chunks = objectsOf(objectOf(result.diff).chunks).map(
    ({ diffString, oldStart = 0, oldLines = 0, newStart = 0, newLines = 0 }) =>
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@\n${`${diffString ?? ""}`.replace(/^([-+ ]) /gm, "$1")}\n`,
  );
  const shown = objectsOf(objectOf(objectOf(data.additionalData).precomputedDiff).lines).map(
    ({ type, content = "" }) => `${{ added: "+", deleted: "-", removed: "-" }[`${type}`] ?? " "}${content}\n`,
  );
  const patch = textOf(data.patch) ?? (chunks.join("") || `@@ -1 +1 @@\n${shown.join("")}`);
  const start = patch.search(/^@@ /m);
  return start !== -1 && /^[-+]/m.test(patch.slice(start)) ? patch.slice(start) : undefined;
}

/** An edit's arguments are only a sketch for another model to apply, or only a path. So it is given what it changed. */
function withChange(call: ToolCall, patch: string): ToolCall {
  const hunks = hunksIn(diffLines(patch));
  const [only] = hunks;
  const isNew = hunks.length === 1 && only?.before.length === 0;
  const change = isNew
    ? { content: `${only.after.join("\n")}\n` }
    : { edits: hunks.map(({ before, after }) => ({ old_string: before.join("\n"), new_string: after.join("\n") })) };
  const meaning = { ...call.meaning, kind: isNew ? "write" : "edit", content: "content" } as const;
  return { ...call, arguments: { ...call.arguments, ...change }, meaning };
}
