// The first versions kept Gemini CLI's documents, with a `type` of their own for replies.
import { join } from "node:path";
import type { JsonObject, NewEntry } from "@baton/session-format";
import { readHead, unlessFailing } from "@baton/session-store";
import { namesIn } from "../files/walk.ts";
import { bodiesOf } from "../gemini/messages.ts";
import { REFERENCED_FILES } from "../gemini/parts.ts";
import { readChat } from "../gemini/reader.ts";
import type { Reader } from "../transcript.ts";
import { withMeaning } from "./messages.ts";
import { PROVIDER } from "./requests.ts";

const CWD = /"cwd":("(?:[^"\\]|\\.)+")/;

export const readEarly: Reader = (chunks, options) => {
  const projects = join(options.path ?? "", "..", "..", "..", "..", "projects");
  const projectFolders = (): { known: string[] } => ({ known: laterFolders(projects) });
  return readChat(chunks, { ...options, projectFolders }, { replyType: "qwen", bodiesOf: earlyBodies });
};

/** Such a file has only a hash of its folder. Later sessions name theirs. */
function laterFolders(projects: string): string[] {
  return namesIn(projects).flatMap((project) => {
    const chats = join(projects, project, "chats");
    const name = namesIn(chats).find((one) => /^[^.]+\.jsonl$/.test(one));
    const head = name && unlessFailing(() => Buffer.from(readHead(join(chats, name), 2048)).toString());
    return unlessFailing((): string => JSON.parse(CWD.exec(head ?? "")?.[1] ?? "")) ?? [];
  });
}

function earlyBodies(message: JsonObject): NewEntry[] {
  const { type, content } = message;
  // A prompt's parts were joined into one text.
  const at = type === "user" && typeof content === "string" ? content.indexOf(`\n${REFERENCED_FILES}`) : -1;
  if (at > 0) return bodiesOf({ ...message, content: [String(content).slice(0, at), String(content).slice(at)] });
  return bodiesOf(type === "qwen" ? { ...message, type: "gemini" } : message).map((body) => {
    if (body.type !== "message" || body.message.role !== "assistant") return body;
    const blocks = body.message.content.map((block) => (block.type === "toolCall" ? withMeaning(block) : block));
    return { ...body, message: { ...body.message, content: blocks, api: undefined, provider: PROVIDER } };
  });
}
