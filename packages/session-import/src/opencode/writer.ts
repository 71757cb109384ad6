import { rmSync } from "node:fs";
import { join } from "node:path";
import { printable } from "@baton/session-format";
import type { Tools } from "@baton/session-handoff";
import { SessionImportError } from "../errors.ts";
import { addFiles, jsonLine } from "../handoff/add-files.ts";
import type { SessionWriter, WriteRequest, WrittenSession } from "../handoff/writer.ts";
import { exportDocument } from "./export-document.ts";
import { forVersion2 } from "./importable.ts";
import {
  commandOf,
  importCommand,
  installedProgram,
  likelyProgram,
  type Program,
  resumeCommand,
  runIn,
} from "./program.ts";
import { NO_MODEL, usualModel } from "./usual-model.ts";

const toolsNamed = (shell: string, pathName: string): Tools => ({
  shell: ({ command }) => ({ name: shell, args: { command } }),
  read: ({ path, firstLine, lines }) => ({ name: "read", args: { [pathName]: path, offset: firstLine, limit: lines } }),
  write: ({ path, content }) => ({ name: "write", args: { [pathName]: path, content } }),
  oneReplacementPerEdit: true,
  edit: ({ path, replacements: [one], everywhere }) => ({
    name: "edit",
    args: { [pathName]: path, oldString: one?.oldText, newString: one?.newText, replaceAll: everywhere },
  }),
});

const TOOLS: Record<Program["major"], Tools> = {
  1: {
    ...toolsNamed("bash", "filePath"),
    plan: ({ todos }) => ({
      name: "todowrite",
      args: { todos: todos.map((todo) => ({ ...todo, priority: "medium" })) },
    }),
  },
  2: toolsNamed("shell", "path"),
};

const writerFor = (program: Program): SessionWriter => ({
  tools: TOOLS[program.major],
  write: (request) => write(program, request),
});

export const opencodeWriter: SessionWriter = {
  ...writerFor({ name: "opencode", major: 1 }),
  installed: async ({ places, runPrograms = true }) =>
    writerFor((runPrograms && (await installedProgram(places))) || (await likelyProgram(places))),
};

/** Only opencode writes to its database. Where it is not installed, the file waits in Baton's folder. */
async function write(program: Program, request: WriteRequest): Promise<WrittenSession> {
  const { cwd, places, signal } = request;
  const run = (command: string[]) => runIn(cwd, places, command);
  const ask = async (...args: string[]): Promise<string> =>
    program.isInstalled ? (await run(commandOf(program, ...args))).stdout : "";
  // A session of version 2 that names no model takes the user's.
  const document =
    program.major === 1
      ? exportDocument(request, await usualModel(places, ask))
      : forVersion2(exportDocument(request, NO_MODEL));
  const id = String(document.info.id);
  const path = join(places.agentDir, "baton", "handoffs", `${id}.json`);
  await addFiles({ [path]: jsonLine(document) }, signal);

  const resume = resumeCommand(program, id);
  // The user's own command may load their plugins, so it goes without the last word.
  if (!program.isInstalled) return { id, path, commands: [importCommand(program, path).slice(0, -1), resume] };
  try {
    const { stdout, stderr } = await run(importCommand(program, path));
    signal?.throwIfAborted();
    if (!stdout.includes(id)) throw Object.assign(new Error("It named no new session"), { stderr: stdout + stderr });
  } catch (cause) {
    const { stderr, message } = cause as Error & { stderr?: string };
    // An import adds a row at a time, so one that stopped may have left part of the session.
    await run(commandOf(program, "session", "delete", id)).catch(() => undefined);
    signal?.throwIfAborted();
    const reason = printable(stderr || message)
      .trim()
      .replace(/\s+/g, " ")
      .slice(0, 300);
    throw new SessionImportError("agent-failed", `opencode could not import the session: ${reason}`, { cause });
  } finally {
    rmSync(path, { force: true });
  }
  return { id, commands: [resume] };
}
