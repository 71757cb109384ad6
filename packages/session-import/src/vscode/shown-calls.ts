import { isJsonObject, type JsonObject } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import { plainResult, shownResult } from "./results.ts";
import { type Call, nameOf, SHOWN_EDIT } from "./tools.ts";
import { pathIn } from "./uris.ts";

/** The name of a call that stands for an edit which no tool made: one of inline chat or of edit mode. */
export const PLAIN_EDIT = "text_edit";

/** Arguments are JSON inside a string. */
export function argumentsIn(given: unknown): JsonObject {
  const args: unknown = typeof given === "string" ? unlessFailing(() => JSON.parse(given)) : given;
  return isJsonObject(args) ? args : given ? { input: given } : {};
}

/** A call with as much of its arguments as the editor kept in order to show it. */
export function shownCall(part: JsonObject): Call {
  const data = objectOf(part.toolSpecificData);
  const call = {
    id: textOf(part.toolCallId) ?? "",
    name: nameOf(textOf(part.toolId) ?? "unknown"),
    result: shownResult(part),
  };
  if (data.kind === "terminal") {
    const { userEdited, original } = objectOf(data.commandLine);
    return { ...call, args: { command: userEdited ?? original ?? data.command }, meaning: { kind: "shell" } };
  }
  if (data.kind === "subagent") return { ...call, args: { description: data.description, prompt: data.prompt } };
  if (data.kind === "todoList") return { ...call, args: { todoList: data.todoList } };
  const input = data.rawInput ?? data.input ?? objectOf(part.resultDetails).input;
  if (input) return { ...call, args: argumentsIn(input) };
  const { value, uris } = objectOf(part.invocationMessage);
  const filePath = pathIn(Object.values(objectOf(uris))[0]);
  return { ...call, args: filePath ? { filePath } : { description: value ?? part.invocationMessage } };
}

export const editedPath = ({ uri }: JsonObject): string | undefined => pathIn(uri) ?? textOf(objectOf(uri).path);

/** `call` as the one that made a group of edits to one file. */
export function withEdit(call: Call, group: JsonObject): Call {
  const edits = objectsOf([group.edits].flat(2)).map(({ text, edit }) => textOf(text ?? objectOf(edit).text) ?? "");
  // An edit that was streamed comes in pieces, each with its own line end.
  const text = edits.reduce(
    (all, next) => (!all || !next || all.endsWith("\n") || /^\r?\n/.test(next) ? all + next : `${all}\n${next}`),
    "",
  );
  const [filePath, result] = [editedPath(group), call.result ?? plainResult()];
  return call.name === "create_file"
    ? { ...call, args: { filePath, content: text }, result }
    : { ...call, args: { filePath, newText: text }, meaning: SHOWN_EDIT, result };
}

/** `call` as the one that put these questions to the user. */
export function withAnswers(call: Call, { questions, data }: JsonObject): Call {
  const asked = objectsOf(questions).map(({ id, title, message }) => ({
    question: textOf(message) ?? textOf(objectOf(message).value) ?? title,
    answer: objectOf(data)[textOf(id) ?? ""],
  }));
  const args = { questions: asked.map(({ question }) => ({ question })) };
  return { ...call, args, result: data ? plainResult(JSON.stringify(asked)) : call.result };
}
