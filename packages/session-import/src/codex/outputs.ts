import type { JsonObject, NewEntry } from "@baton/session-format";
import { resultBody, textBlock, unknownBlock } from "../bodies.ts";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import { contentOf, nestedObject } from "./items.ts";

const PREAMBLE =
  /^(?:Command: [\s\S]*?\n(?=Chunk ID: ))?((?:(?:Exit code|Wall time|Duration|Chunk ID|Process|Original token count|Total output lines|Script)\b.*\n){1,8})Output:(?:\n|$)/;
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;
const STILL_RUNNING = /^(?:Process|Script) running(?: with \w+ ID (\S+))?.*/m;
/** Outputs have no error flag. These are the ways in which Codex words a call that it could not carry out. */
const FAILURE =
  /^(apply_patch verification failed|(exec|exec_command|write_stdin|shell)\b.{0,20} (failed|rejected)|(execution |tool call )?error\b|failed (to|in) |unsupported (custom tool )?call|patch rejected|aborted\b|command timed out|Wall time.*\naborted)/i;

const SCRIPT_THAT_ASKS = /^[^;]{0,80}\btools\.write_stdin\(\s*\{\s*"?session_id"?\s*:\s*(\d+)/;
const DECLINED = /^[^\n]{0,80}\b(rejected|denied|declined) by (the )?user|^user (rejected|cancelled) MCP tool call/i;

export interface Output {
  text: string;
  exitCode?: number;
  failed: boolean;
  /** The id of a command that is still running. */
  process?: string;
}

/** What a result needs of its call. */
export interface CallFacts {
  name: string;
  /** The running command that the call asks after. */
  process?: string;
}

/** Takes a command's output out of the JSON or the preamble that Codex wraps it in. */
export function unwrapOutput(text: string): Output {
  const wrapped = unwrapJson(text);
  if (wrapped) return wrapped;
  const [whole, preamble] = PREAMBLE.exec(text) ?? [];
  if (!whole || !preamble) return { text, failed: FAILURE.test(text.slice(0, 200)) };
  const code = EXIT_CODE.exec(preamble)?.[1];
  const exitCode = code === undefined ? undefined : Number(code);
  // Later calls refer to a running process by the id on this line.
  const [running, process] = STILL_RUNNING.exec(preamble) ?? [];
  const failed = Boolean(exitCode) || /^Script failed/.test(preamble);
  return { text: (running ? `${running}\n` : "") + text.slice(whole.length), exitCode, failed, process };
}

/** Old versions put `metadata` beside the output. A script that prints a command's result gives the newer form. */
function unwrapJson(text: string): Output | undefined {
  const json = nestedObject(text);
  if (typeof json?.output !== "string") return undefined;
  const { exit_code, session_id } = "wall_time_seconds" in json ? json : objectOf(json.metadata);
  if (typeof exit_code === "number") return { text: json.output, exitCode: exit_code, failed: exit_code !== 0 };
  const process = idOf(session_id);
  return process
    ? { text: `Process running with session ID ${process}\n${json.output}`, failed: false, process }
    : undefined;
}

const idOf = (value: unknown): string | undefined => (typeof value === "number" ? String(value) : textOf(value));

export function callFacts(name: string, args: JsonObject): CallFacts {
  const inScript = name === "exec" ? SCRIPT_THAT_ASKS.exec(textOf(args.input) ?? "") : undefined;
  const asked = name === "write_stdin" ? args.session_id : name === "wait" ? args.cell_id : inScript?.[1];
  return { name, process: idOf(asked) };
}

export function resultOf(item: JsonObject, call: CallFacts | undefined): NewEntry {
  const wrapper = objectOf(item.output);
  const given = item.tools ? [unknownBlock(item.tools)] : (wrapper.content ?? wrapper.body ?? item.output);
  let [first, ...rest] = contentOf(given);
  let output = first?.type === "text" ? unwrapOutput(first.text) : undefined;
  // A script's preamble is a block of its own, and one command's result may follow it.
  const [only] = output?.text === "" && rest.length === 1 ? rest : [];
  const inner = only?.type === "text" ? unwrapJson(only.text) : undefined;
  if (inner) [output, rest] = [{ ...inner, failed: inner.failed || output?.failed === true }, []];
  const opening = output ? [textBlock(output.text)] : first ? [first] : [];
  const declined = output?.exitCode === undefined && DECLINED.test(output?.text.slice(0, 200) ?? "");
  return resultBody(textOf(item.call_id) ?? textOf(item.id) ?? "", call?.name ?? "unknown", {
    content: output?.text === "" && rest.length > 0 ? rest : [...opening, ...rest],
    isError: output?.failed === true || wrapper.success === false || declined,
    exitCode: output?.exitCode,
    process: output?.process ?? call?.process,
    declined,
  });
}

/** The provider ran this tool itself, so no output follows. An event beside a web search can have what it found. */
export function hostedResultOf(item: JsonObject, id: string, name: string, found: unknown): NewEntry {
  const data = textOf(item.result);
  const pages = objectsOf(found).map(({ title, url, snippet }) => [title, url, snippet].filter(textOf).join("\n"));
  const text = pages.join("\n\n") || "Codex did not record this tool's results.";
  return resultBody(id, name, {
    content: [data ? { type: "image", data, mimeType: "image/png" } : textBlock(text)],
    isError: item.status === "failed",
  });
}
