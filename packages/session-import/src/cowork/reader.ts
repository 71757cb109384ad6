import { contentText, leadingElements, type NewEntry, type ToolCall } from "@baton/session-format";
import { inputBodies, textBlock } from "../bodies.ts";
import { readClaudeCode } from "../claude-code/reader.ts";
import { EXIT_CODE } from "../claude-code/results.ts";
import { draftOf } from "../drafts.ts";
import type { Draft, Reader } from "../transcript.ts";
import type { Metadata } from "./metadata.ts";
import { hostCommand, hostPath, type Mounts, mountsOf } from "./mounts.ts";

/** Where Claude Code runs on the host, this tool runs its commands in the VM. */
const VM_SHELL = "mcp__workspace__bash";
/** The VM, the task's own folder, or an empty one. */
const SANDBOX = /^\/sessions\/|[/\\]local-agent-mode-sessions[/\\]|^(\/private)?\/var\/empty$/;
const PATHS = ["file_path", "notebook_path", "path"];

/** Claude Code's reader, with the task's title and the user's own folders. */
export function coworkReader(metadata: Metadata): Reader {
  const mounts = mountsOf(metadata);
  return async (chunks, options) => {
    const transcript = await readClaudeCode(chunks, options);
    for (const { steps } of [transcript, ...(transcript.inlineSubagents ?? [])])
      for (const step of steps) step.drafts = step.drafts.flatMap((draft) => adapted(draft, mounts));
    const { cwd, title, isSubagent } = transcript;
    return {
      ...transcript,
      cwd: metadata.userSelectedFolders[0] ?? (SANDBOX.test(cwd) ? "" : cwd),
      title: (!isSubagent && metadata.title) || title,
    };
  };
}

function adapted(draft: Draft, mounts: Mounts): Draft[] {
  if (draft.role === "user") return withUploadsApart(draft);
  if (draft.role === "toolResult") return [{ ...draft, body: () => withExitCode(draft.body()) }];
  return [draft.role === "assistant" ? { ...draft, body: () => onHost(draft.body(), mounts) } : draft];
}

/** The app lists the attached files before the prompt. If nothing was typed, that list is the prompt. */
function withUploadsApart(draft: Draft): Draft[] {
  const body = draft.body();
  const blocks = body.type === "message" && body.message.role === "user" ? body.message.content : [];
  if (!Array.isArray(blocks)) return [draft];
  const uploads: string[] = [];
  const typed = blocks.flatMap((block) => {
    if (block.type !== "text") return block;
    const { elements, rest } = leadingElements(block.text, (tag) => tag === "uploaded_files");
    uploads.push(...elements.map(({ text }) => text));
    return elements.length === 0 ? block : rest.trim() ? textBlock(rest.trimStart()) : [];
  });
  if (uploads.length === 0 || typed.length === 0) return [draft];
  return inputBodies(uploads.map(textBlock), typed).map((one) => draftOf(draft.place, one));
}

function withExitCode(body: NewEntry): NewEntry {
  if (body.type !== "message" || body.message.role !== "toolResult") return body;
  const { toolName, isError, content, details } = body.message;
  const code = isError && toolName === VM_SHELL && EXIT_CODE.exec(contentText(content))?.[1];
  if (!code) return body;
  return { ...body, message: { ...body.message, details: { ...(details as object), exitCode: Number(code) } } };
}

function onHost(body: NewEntry, mounts: Mounts): NewEntry {
  if (body.type !== "message" || body.message.role !== "assistant") return body;
  const content = body.message.content.map((block) => (block.type === "toolCall" ? hostCall(block, mounts) : block));
  return { ...body, message: { ...body.message, content } };
}

function hostCall(call: ToolCall, mounts: Mounts): ToolCall {
  const args = { ...call.arguments };
  for (const name of PATHS) if (typeof args[name] === "string") args[name] = hostPath(args[name], mounts);
  if (typeof args.command === "string") args.command = hostCommand(args.command, mounts);
  return { ...call, arguments: args, ...(call.name === VM_SHELL && { meaning: { kind: "shell" } }) };
}
