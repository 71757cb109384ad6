import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { contentText, type JsonObject } from "@baton/session-format";
import { type Call, hunksOf, type Input, type Part, type Tools } from "@baton/session-handoff";
import { addFiles, jsonLine } from "../handoff/add-files.ts";
import { recentTimes } from "../handoff/timeline.ts";
import type { SessionWriter } from "../handoff/writer.ts";
import type { Places } from "../places.ts";
import { resumeCommand } from "./resume.ts";
import { projectFolder } from "./storage.ts";

const tools: Tools = {
  shell: ({ command }) => ({ name: "Bash", args: { command } }),
  read: ({ path, firstLine, lines }) => ({ name: "Read", args: { file_path: path, offset: firstLine, limit: lines } }),
  write: ({ path, content }) => ({ name: "Write", args: { file_path: path, content } }),
  oneReplacementPerEdit: true,
  edit: ({ path, replacements: [one], everywhere }) => ({
    name: "Edit",
    args: { file_path: path, old_string: one?.oldText, new_string: one?.newText, replace_all: everywhere },
  }),
  plan: ({ todos }) => ({
    name: "TodoWrite",
    args: { todos: todos.map((todo) => ({ ...todo, activeForm: todo.content })) },
  }),
};

export const claudeCodeWriter = (projectsFolder: (places: Places) => string): SessionWriter => ({
  tools,
  async write({ title, cwd, parts, places, signal }) {
    const sessionId = randomUUID();
    const bodies = parts.flatMap(recordsOf);
    const now = recentTimes(bodies.length);
    const uuids = bodies.map(() => randomUUID());
    const shared = { isSidechain: false, userType: "external", entrypoint: "cli", cwd, sessionId };
    const records = bodies.map((body, at) => ({
      parentUuid: uuids[at - 1] ?? null,
      ...shared,
      ...body,
      uuid: uuids[at],
      timestamp: now(),
    }));
    const path = join(projectsFolder(places), projectFolder(cwd), `${sessionId}.jsonl`);
    // The picker reads a title from the end of a file.
    const lines = [...records, { type: "custom-title", customTitle: title, sessionId }].map(jsonLine);
    await addFiles({ [path]: lines.join("") }, signal);
    return { id: sessionId, path, commands: [resumeCommand(sessionId)] };
  },
});

function recordsOf(part: Part): JsonObject[] {
  if (part.kind !== "reply") {
    return [
      {
        type: "user",
        isMeta: part.kind === "context" || undefined,
        message: { role: "user", content: contentOf(part.content) },
      },
    ];
  }
  const message = {
    id: `msg_baton_${randomUUID().replaceAll("-", "")}`,
    type: "message",
    role: "assistant",
    stop_reason: part.calls.length > 0 ? "tool_use" : "end_turn",
    usage: { input_tokens: 0, output_tokens: 0 },
  };
  const blocks = [
    ...(part.text ? [{ type: "text", text: part.text }] : []),
    ...part.calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
  ];
  return [
    ...blocks.map((block) => ({ type: "assistant", message: { ...message, content: [block] } })),
    ...part.calls.map((call) => {
      const result = {
        type: "tool_result",
        tool_use_id: call.id,
        content: contentOf(call.output),
        is_error: call.failed,
      };
      return { type: "user", message: { role: "user", content: [result] }, toolUseResult: shownResult(call) };
    }),
  ];
}

function contentOf(content: Input[]): string | JsonObject[] {
  if (content.length === 1 && content[0]?.type === "text") return content[0].text;
  return content.map((block) =>
    block.type === "text"
      ? block
      : { type: "image", source: { type: "base64", media_type: block.mimeType, data: block.data } },
  );
}

/** What Claude Code draws a result from. The model does not get it. */
function shownResult({ action, output, failed }: Call): unknown {
  const text = contentText(output);
  if (failed) return text;
  switch (action.kind) {
    case "shell":
      return { stdout: text, stderr: "", interrupted: false, isImage: false };
    case "read": {
      const numLines = text.split("\n").length;
      return {
        type: "text",
        file: { filePath: action.path, content: "", numLines, startLine: action.firstLine ?? 1, totalLines: numLines },
      };
    }
    case "write":
      return {
        type: "create",
        filePath: action.path,
        content: action.content,
        structuredPatch: [],
        originalFile: null,
      };
    case "edit": {
      const { oldText: oldString, newText: newString } = action.replacements[0] ?? {};
      const rest = { originalFile: "", userModified: false, replaceAll: action.everywhere === true };
      return { filePath: action.path, oldString, newString, structuredPatch: hunksOf(action), ...rest };
    }
    case "plan":
      return undefined;
  }
}
