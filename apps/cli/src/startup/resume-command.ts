import { dirname } from "node:path";
import { ownerOf } from "@baton/session-service";
import { platform, samePath } from "@baton/session-store";
import type { App } from "../app.ts";
import type { SessionOptions } from "../args/session-options.ts";

/** The command that carries the current session on from where Baton was started, on the same local server if any. */
export function commandToResume(app: App, flags: SessionOptions): string {
  const { runtime, store } = app;
  const { copiedFrom } = runtime.log;
  const file = copiedFrom ?? (runtime.log.file as string);
  const { id, cwd } = runtime.log.session.header;
  const foundById =
    !flags.sessionDir &&
    samePath(cwd, process.cwd()) &&
    (copiedFrom ? ownerOf(app, file) : samePath(dirname(file), store.folderFor(cwd))) &&
    /^\w[\w-]*$/.test(id);
  const words = ["baton", "--resume", foundById ? id : file];
  if (flags.agentDir) words.push("--agent-dir", store.agentDir);
  if (flags.sessionDir) words.push("--session-dir", store.sessionDir as string);
  if (flags.baseUrl) words.push("--base-url", flags.baseUrl, "--model", flags.model as string);
  if (flags.contextWindow) words.push("--context-window", String(flags.contextWindow));
  return words.map(platform.shellWord).join(" ");
}
