import { join } from "node:path";
import type { Tools } from "@baton/session-handoff";
import { sessionFileName } from "@baton/session-store";
import type { SessionFolder } from "../adapter.ts";
import { addFiles, jsonLine } from "../handoff/add-files.ts";
import type { SessionWriter } from "../handoff/writer.ts";
import type { Places } from "../places.ts";
import { linkedEntries, newHeader } from "./handoff-entries.ts";
import { resumeCommand } from "./resume.ts";
import { piBucket } from "./storage.ts";

const tools: Tools = {
  shell: ({ command }) => ({ name: "bash", args: { command } }),
  read: ({ path, firstLine, lines }) => ({ name: "read", args: { path, offset: firstLine, limit: lines } }),
  write: ({ path, content }) => ({ name: "write", args: { path, content } }),
  edit: ({ path, replacements }) => ({ name: "edit", args: { path, edits: replacements } }),
};

/** Of pi's `folders`, a flat one is there only if the user set it, and then pi looks nowhere else. */
export const piWriter = (folders: (places: Places) => SessionFolder[]): SessionWriter => ({
  tools,
  async write(request) {
    const { title, cwd, parts, places, signal } = request;
    const header = newHeader(request);
    const { id } = header;
    const all = folders(places);
    const folder = all.find(({ depth }) => depth === 1)?.path ?? join((all[0] as SessionFolder).path, piBucket(cwd));
    const path = join(folder, sessionFileName(header));
    const entries = linkedEntries(id, parts, [{ type: "session_info", name: title }]);
    await addFiles({ [path]: [header, ...entries].map(jsonLine).join("") }, signal);
    return { id, path, commands: [resumeCommand(id)] };
  },
});
