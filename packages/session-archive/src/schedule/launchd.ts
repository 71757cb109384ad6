import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { DailyJob, ScheduleHost, Scheduler } from "./daily-job.ts";
import { call, installFiles, mustCall } from "./system-calls.ts";

export function launchd(host: ScheduleHost): Scheduler {
  const plistOf = (name: string) => join(host.home, "Library/LaunchAgents", `${name}.plist`);
  const domain = `gui/${process.getuid?.()}`;
  /** Fails if the job is not loaded, which is as good. */
  const unload = (name: string) => call(host, ["launchctl", "bootout", `${domain}/${name}`]);
  return {
    isAvailable: async () => (host.platform ?? process.platform) === "darwin",
    plan(job) {
      const additions = [{ place: plistOf(job.name), text: propertyList(job) }];
      const activate = async () => {
        await unload(job.name);
        await mustCall(host, ["launchctl", "bootstrap", domain, plistOf(job.name)]);
      };
      return { scheduler: "launchd", additions, install: () => installFiles(additions, activate) };
    },
    has: async (name) => existsSync(plistOf(name)),
    async remove(name) {
      if (!existsSync(plistOf(name))) return [];
      await unload(name);
      await rm(plistOf(name));
      return [plistOf(name)];
    },
  };
}

function element(tag: "key" | "string", text: string): string {
  return `<${tag}>${text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)}</${tag}>`;
}

function propertyList({ name, command, env, hour, minute, logFile }: DailyJob): string {
  const variables = Object.entries(env).map(([key, value]) => element("key", key) + element("string", value));
  return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key>${element("string", name)}
  <key>ProgramArguments</key>
  <array>${command.map((word) => `\n    ${element("string", word)}`).join("")}
  </array>
  <key>EnvironmentVariables</key>
  <dict>${variables.map((variable) => `\n    ${variable}`).join("")}
  </dict>
  <key>StartCalendarInterval</key>
  <dict><key>Hour</key><integer>${hour}</integer><key>Minute</key><integer>${minute}</integer></dict>
  <key>ProcessType</key><string>Background</string>
  <key>StandardOutPath</key>${element("string", logFile)}
  <key>StandardErrorPath</key>${element("string", logFile)}
</dict>
</plist>
`;
}
