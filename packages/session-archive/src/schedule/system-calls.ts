import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { platform } from "@baton/session-store";
import { fileFailure, SessionArchiveError } from "../errors.ts";
import type { ScheduleHost, SchedulePlan } from "./daily-job.ts";

export interface CallResult {
  readonly status: "ok" | "failed" | "missing";
  readonly stdout: string;
  readonly stderr: string;
}

export async function call({ env }: ScheduleHost, command: readonly string[], input = ""): Promise<CallResult> {
  const [program = "", ...args] = command;
  const { execa } = await import("execa");
  const result = await execa(program, args, {
    env: { ...env, LC_ALL: "C" },
    extendEnv: false,
    // Latin-1 maps bytes to characters and back, so a crontab in any encoding is written back as it was.
    encoding: "latin1",
    input: Buffer.from(input, "latin1"),
    stripFinalNewline: false,
    timeout: 30_000,
    reject: false,
  });
  const { failed, stdout = "", stderr = "" } = result;
  return { status: platform.wasMissing(program, result, env) ? "missing" : failed ? "failed" : "ok", stdout, stderr };
}

export function callFailure(command: readonly string[], { stderr }: CallResult): SessionArchiveError {
  return new SessionArchiveError("schedule", `${command.join(" ")} failed: ${stderr.trim() || "it gave no reason"}`);
}

export async function mustCall(host: ScheduleHost, command: readonly string[], input?: string): Promise<void> {
  const result = await call(host, command, input);
  if (result.status !== "ok") throw callFailure(command, result);
}

/** Writes the files and activates them. If that fails they are removed, so no job looks installed that is not. */
export async function installFiles(files: SchedulePlan["additions"], activate: () => Promise<void>): Promise<void> {
  try {
    for (const { place, text } of files) {
      await mkdir(dirname(place), { recursive: true, mode: 0o700 })
        .then(() => writeFile(place, text, { mode: 0o600 }))
        .catch((error) => Promise.reject(fileFailure("write", place, error)));
    }
    await activate();
  } catch (error) {
    await Promise.allSettled(files.map(({ place }) => rm(place)));
    throw error;
  }
}
