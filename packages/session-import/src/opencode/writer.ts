import { rmSync } from "node:fs";
import { join } from "node:path";
import { printable } from "@baton/session-format";
import type { Tools } from "@baton/session-handoff";
import { execa } from "execa";
import { SessionImportError } from "../errors.ts";
import { addFiles, jsonLine } from "../handoff/add-files.ts";
import type { SessionWriter } from "../handoff/writer.ts";
import { exportDocument } from "./export-document.ts";
import { usualModel } from "./usual-model.ts";

const tools: Tools = {
  shell: ({ command }) => ({ name: "bash", args: { command } }),
  read: ({ path, firstLine, lines }) => ({ name: "read", args: { filePath: path, offset: firstLine, limit: lines } }),
  write: ({ path, content }) => ({ name: "write", args: { filePath: path, content } }),
  oneReplacementPerEdit: true,
  edit: ({ path, replacements: [one], everywhere }) => ({
    name: "edit",
    args: { filePath: path, oldString: one?.oldText, newString: one?.newText, replaceAll: everywhere },
  }),
  plan: ({ todos }) => ({ name: "todowrite", args: { todos: todos.map((todo) => ({ ...todo, priority: "medium" })) } }),
};

/** Only opencode writes to its database. Where it is not installed, the file waits in Baton's folder. */
export const opencodeWriter: SessionWriter = {
  tools,
  async write(request) {
    const { cwd, places, runPrograms = true, signal } = request;
    const options = {
      cwd,
      env: { ...places.env, HOME: places.home, PWD: cwd },
      extendEnv: false,
      stdin: "ignore",
    } as const;
    // `--pure` leaves the user's plugins unloaded.
    const run = (...args: string[]) => execa("opencode", [...args, "--pure"], options);
    const ask = async (...args: string[]): Promise<string> => (runPrograms ? (await run(...args)).stdout : "");
    const document = exportDocument(request, await usualModel(places, ask));
    const { id } = document.info;
    const path = join(places.agentDir, "baton", "handoffs", `${id}.json`);
    await addFiles({ [path]: jsonLine(document) }, signal);

    const resume = ["opencode", "--session", id];
    const byHand = { id, path, commands: [["opencode", "import", path], resume] };
    if (!runPrograms) return byHand;
    try {
      const { stdout, stderr } = await run("import", path);
      signal?.throwIfAborted();
      if (!stdout.includes(id)) throw Object.assign(new Error("It named no new session"), { stderr: stdout + stderr });
    } catch (cause) {
      const { code, stderr, message } = cause as NodeJS.ErrnoException & { stderr?: string };
      // On Windows a shell starts the program, and reports a missing one like any other failure.
      const isMissing = process.platform === "win32" ? !(await run("--version").catch(() => false)) : code === "ENOENT";
      if (isMissing) return byHand;
      // An import adds a row at a time, so one that stopped may have left part of the session.
      await run("session", "delete", id).catch(() => undefined);
      rmSync(path, { force: true });
      signal?.throwIfAborted();
      const reason = printable(stderr || message)
        .trim()
        .replace(/\s+/g, " ")
        .slice(0, 300);
      throw new SessionImportError("agent-failed", `opencode could not import the session: ${reason}`, { cause });
    }
    rmSync(path, { force: true });
    return { id, commands: [resume] };
  },
};
