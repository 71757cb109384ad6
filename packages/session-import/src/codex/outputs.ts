import { type ContentBlock, isJsonObject, type JsonObject, type MessageOf } from "@baton/session-format";
import { textBlock, unknownBlock } from "../drafts.ts";
import { objectOf, textOf } from "../loose-json.ts";
import { contentOf, nestedObject } from "./items.ts";

const PREAMBLE =
  /^((?:(?:Exit code|Wall time|Duration|Chunk ID|Process|Original token count|Total output lines|Script)\b.*\n){1,8})Output:(?:\n|$)/;
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;
const STILL_RUNNING = /^(?:Process|Script) running.*/m;
/** Outputs have no error flag. These are the ways in which Codex words a call that it could not carry out. */
const FAILURE =
  /^(apply_patch verification failed|(exec|exec_command|write_stdin|shell)\b.{0,20} (failed|rejected)|(execution |tool call )?error\b|failed (to|in) |unsupported (custom tool )?call|patch rejected|aborted\b|command timed out|Wall time.*\naborted)/i;

export interface Output {
  text: string;
  exitCode?: number;
  failed: boolean;
}

/** Takes a command's output out of the JSON or the preamble that Codex wraps it in. */
export function unwrapOutput(text: string): Output {
  const json = nestedObject(text);
  if (typeof json?.output === "string" && isJsonObject(json.metadata)) {
    const code = json.metadata.exit_code;
    return typeof code === "number"
      ? { text: json.output, exitCode: code, failed: code !== 0 }
      : { text, failed: false };
  }
  const [whole, preamble] = PREAMBLE.exec(text) ?? [];
  if (!whole || !preamble) return { text, failed: FAILURE.test(text.slice(0, 200)) };
  const code = EXIT_CODE.exec(preamble)?.[1];
  const exitCode = code === undefined ? undefined : Number(code);
  // Later calls refer to a running process by the id on this line.
  const running = STILL_RUNNING.exec(preamble)?.[0];
  const failed = Boolean(exitCode) || /^Script failed/.test(preamble);
  return { text: (running ? `${running}\n` : "") + text.slice(whole.length), exitCode, failed };
}

export function resultOf(item: JsonObject, toolName: string): MessageOf<"toolResult"> {
  const wrapper = objectOf(item.output);
  const given = item.tools ? [unknownBlock(item.tools)] : (wrapper.content ?? wrapper.body ?? item.output);
  const [first, ...rest] = contentOf(given);
  const output = first?.type === "text" ? unwrapOutput(first.text) : undefined;
  const opening: ContentBlock[] = output ? [textBlock(output.text)] : first ? [first] : [];
  return {
    role: "toolResult",
    toolCallId: textOf(item.call_id) ?? textOf(item.id) ?? "",
    toolName,
    content: output?.text === "" && rest.length > 0 ? rest : [...opening, ...rest],
    details: output?.exitCode === undefined ? undefined : { exitCode: output.exitCode },
    isError: output?.failed === true || wrapper.success === false,
  };
}
