import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { contentText, type JsonObject } from "@baton/session-format";
import { type Call, type Input, type Part, type Tools, unifiedDiff } from "@baton/session-handoff";
import { addFiles, jsonLine } from "../handoff/add-files.ts";
import { recentTimes } from "../handoff/timeline.ts";
import type { SessionWriter } from "../handoff/writer.ts";
import type { Places } from "../places.ts";
import { OWNER_FILE } from "./home.ts";
import { resumeCommand } from "./resume.ts";
import { projectFolder } from "./storage.ts";

const SHOWN_NAMES = { shell: "Shell", read: "ReadFile", write: "WriteFile", edit: "Edit", plan: "" };

const tools: Tools = {
  shell: ({ command }) => ({ name: "run_shell_command", args: { command } }),
  read: ({ path, firstLine, lines }) => ({
    name: "read_file",
    args: { file_path: path, start_line: firstLine, end_line: lines && (firstLine ?? 1) + lines - 1 },
  }),
  write: ({ path, content }) => ({ name: "write_file", args: { file_path: path, content } }),
  oneReplacementPerEdit: true,
  edit: ({ path, replacements: [one], everywhere }) => ({
    name: "replace",
    args: {
      file_path: path,
      instruction: "Replace the text.",
      old_string: one?.oldText,
      new_string: one?.newText,
      allow_multiple: everywhere,
    },
  }),
};

export const geminiWriter = (geminiHome: (places: Places) => string): SessionWriter => ({
  tools,
  refusedImageTypes: ["image/gif"],
  async write({ title, cwd, parts, places, signal }) {
    const sessionId = randomUUID();
    const now = recentTimes(parts.length + 2);
    const startTime = now().toISOString();
    const messages = parts.map((part) => messageOf(part, now()));
    const projectHash = createHash("sha256").update(cwd).digest("hex");
    const header = { sessionId, projectHash, startTime, lastUpdated: now(), kind: "main", summary: title };
    const project = projectFolder(geminiHome(places), cwd);
    const path = join(
      project,
      "chats",
      `session-${startTime.slice(0, 16).replace(":", "-")}-${sessionId.slice(0, 8)}.jsonl`,
    );
    const claim = existsSync(join(project, OWNER_FILE)) ? {} : { [join(project, OWNER_FILE)]: cwd };
    await addFiles({ ...claim, [path]: [header, ...messages].map(jsonLine).join("") }, signal);
    return { id: sessionId, path, commands: [resumeCommand(sessionId)] };
  },
});

function messageOf(part: Part, timestamp: Date): JsonObject {
  const id = randomUUID();
  if (part.kind === "reply") {
    const toolCalls = part.calls.map((call) => ({ ...callOf(call), timestamp }));
    return {
      id,
      timestamp,
      type: "gemini",
      content: part.text,
      toolCalls: toolCalls.length > 0 ? toolCalls : undefined,
    };
  }
  const content = part.content.map(partOf);
  // Gemini CLI takes a message that starts so for a command of its own, and does not send it.
  if (!/^\s*[/?]/.test(contentText(part.content))) return { id, timestamp, type: "user", content };
  return { id, timestamp, type: "user", content: [{ text: "Prompt: " }, ...content], displayContent: content };
}

const partOf = (block: Input): JsonObject =>
  block.type === "text" ? { text: block.text } : { inlineData: { mimeType: block.mimeType, data: block.data } };

function callOf({ id, name, args, action, output, failed }: Call): JsonObject {
  const text = contentText(output) || "(an image)";
  const images = output.filter((block) => block.type === "image").map(partOf);
  const isChange = !failed && (action.kind === "write" || action.kind === "edit");
  return {
    id,
    name,
    args,
    result: [{ functionResponse: { id, name, response: failed ? { error: text } : { output: text } } }, ...images],
    status: failed ? "error" : "success",
    displayName: SHOWN_NAMES[action.kind],
    description: args.command ?? args.file_path,
    resultDisplay: isChange
      ? { fileDiff: unifiedDiff(action), fileName: basename(action.path), filePath: action.path }
      : action.kind === "read" && !failed
        ? ""
        : text,
  };
}
