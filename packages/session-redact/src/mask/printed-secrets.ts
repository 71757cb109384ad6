import { isJsonObject, type JsonObject, type ToolMeaning, toolAction } from "@baton/session-format";
import { findPasswordWords } from "../rules/places/password-words.ts";
import { printsSecret } from "../rules/places/printed.ts";
import { looksMadeUp } from "../rules/value-looks.ts";
import type { KnownSecret } from "./masker.ts";

const ONE_WORD = /^\s*(?:1[→\t])?"?([^\s"]{6,400})"?\s*(?:2[→\t]\s*)?(?:$|<system-reminder>)/;

const LOOKED_AT = { output: 500, command: 2000, promptLine: 120 };

const objectsIn = (list: unknown): JsonObject[] => (Array.isArray(list) ? list.filter(isJsonObject) : []);

/**
 * A function that is given a session's stored entries in order, and finds the outputs that are a secret by what
 * produced them, such as `gh auth token`. The command and its output are separate texts, so no rule sees both.
 */
export function printedSecretFinder(): (record: JsonObject) => KnownSecret[] {
  const commands = new Map<unknown, string>();
  return function find({ message, data }): KnownSecret[] {
    // A subagent's entries are the data of one entry.
    if (!isJsonObject(message)) return isJsonObject(data) ? objectsIn(data.entries).flatMap(find) : [];
    const blocks = objectsIn(message.content);
    if (message.role === "bashExecution") return printedBy(message.command, message.output);
    if (message.role === "toolResult") return printedBy(commands.get(message.toolCallId), blocks[0]?.text);
    for (const { id, name, arguments: args, meaning } of blocks) {
      if (typeof name !== "string" || !isJsonObject(args)) continue;
      const action = toolAction({ name, arguments: args, meaning: meaning as ToolMeaning });
      if (action.kind === "shell") commands.set(id, action.command);
      if (action.kind === "read") commands.set(id, `cat ${action.path}`);
    }
    return [];
  };
}

function printedBy(command: unknown, output: unknown): KnownSecret[] {
  if (typeof command !== "string" || typeof output !== "string") return [];
  const value = ONE_WORD.exec(output.slice(0, LOOKED_AT.output))?.[1];
  if (value && looksMadeUp(value) && printsSecret(command.slice(0, LOOKED_AT.command)))
    return [{ kind: "secret", value }];
  // The first rows of an output, read as they would stand in a terminal.
  const prompt = `$ ${command.slice(-LOOKED_AT.promptLine).replaceAll("\n", " ")}\n`;
  const shown =
    prompt + (/^(?:\S*(?:\n|$)){1,8}/.exec(output.slice(0, LOOKED_AT.output).replace(/^ *\d+[→\t]/gm, ""))?.[0] ?? "");
  return findPasswordWords(shown, "")
    .filter(({ start }) => start >= prompt.length)
    .map(({ kind, start, end, isDoubtful }) => ({ kind, isDoubtful, value: shown.slice(start, end) }));
}
