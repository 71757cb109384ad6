import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { SessionEventName, SessionEvents } from "@baton/session-runtime";
import { messageOf } from "../errors.ts";
import type { ExtensionApi, Extensions, ExtensionTool, ToolSessionEvent } from "./api.ts";

/** Every event, with the reason under which a tool's `onSession` hears it. */
const EVENTS: Record<SessionEventName, ToolSessionEvent["reason"] | undefined> = {
  session_before_fork: undefined,
  session_before_switch: undefined,
  session_start: "start",
  session_switch: "switch",
  session_branch: "branch",
  session_tree: "tree",
  session_shutdown: "shutdown",
};

export interface LoadExtensionsOptions {
  /** Loaded after the folder's, in this order. */
  files: string[];
  /** Its `.ts` and `.js` files are loaded by name. It need not exist. */
  folder: string;
  events: SessionEvents;
}

/** An extension that fails to load becomes a diagnostic, and nothing that it registered stays. */
export async function loadExtensions({ files, folder, events }: LoadExtensionsOptions): Promise<Extensions> {
  const loaded: Extensions = { commands: [], tools: [], diagnostics: [] };
  const fail = (message: string, cause?: unknown): unknown =>
    loaded.diagnostics.push({ level: "error", message, cause });
  const paths = new Set<string>();
  try {
    const names = existsSync(folder) ? readdirSync(folder).sort() : [];
    files = [
      ...names.filter((name) => /^[^.].*(?<!\.d)\.m?[jt]s$/.test(name)).map((name) => join(folder, name)),
      ...files,
    ];
  } catch (cause) {
    fail(`Cannot read the extensions in ${folder}: ${messageOf(cause)}`, cause);
  }
  for (const file of files) {
    if (existsSync(file)) paths.add(realpathSync(file));
    else fail(`File not found: ${file}`);
  }
  for (const path of paths) {
    await loadOne(path, loaded, events).catch((cause) => {
      fail(`Cannot load the extension ${path}: ${messageOf(cause).split("\n")[0]?.trim()}`, cause);
    });
  }
  return loaded;
}

async function loadOne(path: string, loaded: Extensions, events: SessionEvents): Promise<void> {
  const { createJiti } = await import("jiti/static");
  const setUp = await createJiti(path, { fsCache: false, moduleCache: false }).import(path, { default: true });
  if (typeof setUp !== "function") throw new Error("its default export is not a function");

  const { tools, commands } = loaded;
  const before = { tools: tools.length, commands: commands.length };
  const removers: (() => void)[] = [];
  const api: ExtensionApi = {
    on(name, handler) {
      if (!Object.hasOwn(EVENTS, name)) throw new Error(`there is no event ${name}`);
      if (typeof handler !== "function") throw new Error(`the handler of ${name} is not a function`);
      removers.push(events.on(name, handler));
    },
    registerTool(tool) {
      checkRegistration("tool", tool?.name, tool?.execute, tools);
      tools.push(tool);
      removers.push(...bridge(tool, events));
    },
    registerCommand(name, command) {
      checkRegistration("command", name, command?.handler, commands);
      commands.push({ name, description: command.description ?? "", run: command.handler });
    },
  };
  try {
    await setUp(api);
  } catch (error) {
    for (const remove of removers) remove();
    tools.length = before.tools;
    commands.length = before.commands;
    throw error;
  }
}

function checkRegistration(kind: string, name: unknown, action: unknown, taken: { name: string }[]): void {
  if (typeof name !== "string" || !/^[\w-]{1,64}$/.test(name)) {
    throw new Error(`a ${kind} needs a name of letters, digits, _ and -`);
  }
  if (typeof action !== "function") {
    throw new Error(`the ${kind} ${name} has no ${kind === "tool" ? "execute" : "handler"} function`);
  }
  if (taken.some((other) => other.name === name)) throw new Error(`the ${kind} ${name} is registered already`);
}

function bridge(tool: ExtensionTool, events: SessionEvents): (() => void)[] {
  return Object.entries(EVENTS).flatMap(([name, reason]) => {
    if (!reason) return [];
    return events.on(name as SessionEventName, async (event) => {
      const previousSessionFile = "previousSessionFile" in event ? event.previousSessionFile : undefined;
      await tool.onSession?.({ reason, previousSessionFile });
    });
  });
}
