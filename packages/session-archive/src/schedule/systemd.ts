import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { DailyJob, ScheduleHost, Scheduler } from "./daily-job.ts";
import { call, installFiles, mustCall } from "./system-calls.ts";

export function systemd(host: ScheduleHost): Scheduler {
  const unit = (file: string) => join(host.env.XDG_CONFIG_HOME || join(host.home, ".config"), "systemd/user", file);
  const systemctl = (...args: string[]) => ["systemctl", "--user", ...args];
  return {
    // The program is often there with no user manager to talk to, as in a container or under WSL.
    isAvailable: async () => (await call(host, systemctl("show-environment"))).status === "ok",
    plan(job) {
      const additions = [
        { place: unit(`${job.name}.service`), text: serviceUnit(job) },
        { place: unit(`${job.name}.timer`), text: timerUnit(job) },
      ];
      const activate = async () => {
        await mustCall(host, systemctl("daemon-reload"));
        await mustCall(host, systemctl("enable", "--now", `${job.name}.timer`));
      };
      return { scheduler: "systemd", additions, install: () => installFiles(additions, activate) };
    },
    has: async (name) => existsSync(unit(`${name}.timer`)),
    async remove(name) {
      const files = [unit(`${name}.service`), unit(`${name}.timer`)].filter(existsSync);
      if (!files.length) return [];
      // These fail where no user manager runs. Without its files the timer cannot start again either way.
      await call(host, systemctl("disable", "--now", `${name}.timer`));
      for (const file of files) await rm(file);
      await call(host, systemctl("daemon-reload"));
      return files;
    },
  };
}

/** In a unit, `%` starts a specifier even between quotes. */
function quoted(word: string): string {
  return `"${word.replace(/["\\]/g, "\\$&").replaceAll("%", "%%")}"`;
}

function serviceUnit({ name, command, env }: DailyJob): string {
  const variables = Object.entries(env).map(([key, value]) => `Environment=${quoted(`${key}=${value}`)}\n`);
  // Variables are expanded in the arguments, but not in the program's path.
  const words = command.map((word, at) => quoted(at ? word.split("$").join("$$") : word));
  return `[Unit]
Description=${name}

[Service]
Type=oneshot
Nice=10
${variables.join("")}ExecStart=${words.join(" ")}
`;
}

function timerUnit({ name, hour, minute }: DailyJob): string {
  return `[Unit]
Description=${name}, daily

[Timer]
OnCalendar=*-*-* ${[hour, minute].map((part) => String(part).padStart(2, "0")).join(":")}:00
Persistent=true

[Install]
WantedBy=timers.target
`;
}
