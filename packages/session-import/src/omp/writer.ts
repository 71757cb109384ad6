import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Tools } from "@baton/session-handoff";
import { bucketName, isFolder, sessionFileName } from "@baton/session-store";
import { addFiles, jsonLine } from "../handoff/add-files.ts";
import type { SessionWriter } from "../handoff/writer.ts";
import { linkedEntries, newHeader } from "../native/handoff-entries.ts";
import type { Places } from "../places.ts";
import { resumeCommand } from "./resume.ts";

/** oh-my-pi overwrites the first line in place, so it has exactly this size. */
const TITLE_LINE_BYTES = 256;

/** `i` is a call's intent. The edit tool takes line numbers and a hash of the file, which no other agent records. */
const tools: Tools = {
  shell: ({ command }) => ({ name: "bash", args: { i: "Running a command", command } }),
  read({ path, firstLine, lines }) {
    const range = firstLine || lines ? `:${firstLine ?? 1}${lines ? `+${lines}` : ""}` : "";
    return { name: "read", args: { i: "Reading a file", path: path + range } };
  },
  write: ({ path, content }) => ({ name: "write", args: { i: "Writing a file", path, content } }),
};

/** The first of `agentFolders` is in use unless a later one, under XDG_DATA_HOME, exists. */
export const ompWriter = (agentFolders: (places: Places) => string[]): SessionWriter => ({
  tools,
  async write(request) {
    const { title, cwd, parts, places, signal } = request;
    const header = { ...newHeader(request), title };
    const { id, timestamp } = header;
    const [usual = "", ...moved] = agentFolders(places);
    const buckets = join(moved.find(isFolder) ?? usual, "sessions");
    const folder =
      places.env?.PI_CODING_AGENT_SESSION_DIR || join(buckets, bucketName(cwd, { home: places.home, tmp: tmpdir() }));
    const path = join(folder, sessionFileName(header));
    await addFiles(
      { [path]: titleLine(title, timestamp) + [header, ...linkedEntries(id, parts)].map(jsonLine).join("") },
      signal,
    );
    return { id, path, commands: [resumeCommand(id)] };
  },
});

function titleLine(title: string, updatedAt: string): string {
  const slot = { type: "title", v: 1, title, source: "user", updatedAt, pad: "" };
  const free = TITLE_LINE_BYTES - Buffer.byteLength(jsonLine(slot));
  return free < 0
    ? titleLine([...title].slice(0, -1).join(""), updatedAt)
    : jsonLine({ ...slot, pad: " ".repeat(free) });
}
