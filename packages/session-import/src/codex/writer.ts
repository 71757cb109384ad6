import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { type ActionOf, hunksOf, type NativeCall, type Tools } from "@baton/session-handoff";
import { platform } from "@baton/session-store";
import { addFiles, jsonLine } from "../handoff/add-files.ts";
import { recentTimes } from "../handoff/timeline.ts";
import type { SessionWriter } from "../handoff/writer.ts";
import { objectOf, textOf } from "../loose-json.ts";
import type { Places } from "../places.ts";
import { configAt } from "./config.ts";
import { type Line, rolloutLines } from "./handoff-lines.ts";
import { resumeCommand } from "./resume.ts";

function patch(action: ActionOf<"write" | "edit">): NativeCall {
  const isNew = action.kind === "write";
  const heading = `*** ${isNew ? "Add" : "Update"} File: ${action.path}`;
  const body = hunksOf(action).flatMap(({ lines }) => (isNew ? lines : ["@@", ...lines]));
  return { name: "apply_patch", args: { input: ["*** Begin Patch", heading, ...body, "*** End Patch"].join("\n") } };
}

const tools: Tools = {
  shell: ({ command }) => ({ name: "exec_command", args: { cmd: command } }),
  read({ path, firstLine, lines }) {
    if (/\.(png|jpe?g|gif|webp)$/i.test(path)) return { name: "view_image", args: { path } };
    const range = `${firstLine ?? 1},${lines ? (firstLine ?? 1) + lines - 1 : "$"}p`;
    const words = firstLine || lines ? ["sed", "-n", range, path] : ["cat", path];
    return { name: "exec_command", args: { cmd: words.map(platform.shellWord).join(" ") } };
  },
  write: patch,
  edit: patch,
  plan: ({ todos }) => ({
    name: "update_plan",
    args: { plan: todos.map(({ content, status }) => ({ step: content, status })) },
  }),
};

export const codexWriter = (codexHome: (places: Places) => string): SessionWriter => ({
  tools,
  async write({ title, cwd, parts, places, signal }) {
    const id = randomUUID();
    const body = rolloutLines(parts, id, cwd);
    const now = recentTimes(body.length + 3);
    const timestamp = now();
    const model_provider = configuredProvider(codexHome(places));
    const origin = { originator: "baton", cli_version: "0.0.0", source: "cli", history_mode: "paginated" };
    const lines: Line[] = [
      { type: "session_meta", payload: { id, timestamp, cwd, model_provider, ...origin } },
      { type: "event_msg", payload: { type: "thread_name_updated", thread_id: id, thread_name: title } },
      ...body,
    ];
    const local = new Date(timestamp.getTime() - timestamp.getTimezoneOffset() * 60_000).toISOString();
    const name = `rollout-${local.slice(0, 19).replaceAll(":", "-")}-${id}.jsonl`;
    const path = join(codexHome(places), "sessions", ...local.slice(0, 10).split("-"), name);
    const text = lines.map((line, ordinal) => jsonLine({ timestamp: now(), ordinal, ...line })).join("");
    await addFiles({ [path]: text }, signal);
    return { id, path, commands: [resumeCommand(id)] };
  },
});

/** The picker lists only the sessions of the provider in use. */
function configuredProvider(home: string): string {
  const config = configAt(join(home, "config.toml"));
  const profile = objectOf(objectOf(config.profiles)[textOf(config.profile) ?? ""]);
  return textOf(profile.model_provider ?? config.model_provider) ?? "openai";
}
