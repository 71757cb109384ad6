import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { planSchedule, removeSchedule } from "../src/index.ts";

const ODD = `it's "100%" $HOME \\% <a&b> é`;
const CRONTAB = `if [ "$1" = - ]; then /bin/cat >"$HOME/table"; elif [ -f "$HOME/table" ]; then /bin/cat "$HOME/table"
  else echo "no crontab for me" >&2; exit 1; fi`;

/** A home whose PATH holds only stand-ins for the schedulers' programs. */
function machine(programs, platform = "linux") {
  const home = scratchDir();
  mkdirSync(join(home, "bin"));
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(home, "bin", name), `#!/bin/sh\necho "${name} $*" >>"$HOME/calls"\n${script}\n`, {
      mode: 0o755,
    });
  }
  const command = [process.execPath, "-p", "JSON.stringify([process.argv[1], process.env.WHERE])", ODD];
  const job = { name: "daily-job", command, env: { WHERE: ODD }, hour: 12, minute: 5, logFile: join(home, "log") };
  const read = (name) => readFileSync(join(home, name));
  return { host: { home, platform, env: { HOME: home, PATH: join(home, "bin") } }, job, home, read };
}

it.each([
  ["systemd", "linux", "systemctl", "systemctl --user enable --now daily-job.timer", /disable --now daily-job.timer/],
  ["launchd", "darwin", "launchctl", "launchctl bootstrap gui/", /bootout gui\/\d+\/daily-job\n$/],
])("shows, installs and removes a job of %s", async (scheduler, platform, program, enabled, disabled) => {
  const { host, job, read } = machine({ [program]: "" }, platform);
  const plan = await planSchedule(job, host);
  const places = plan.additions.map(({ place }) => place);
  expect([plan.scheduler, places.filter(existsSync)]).toEqual([scheduler, []]);
  await plan.install();
  for (const { place, text } of plan.additions) expect(readFileSync(place, "utf8")).toBe(text);
  expect(String(read("calls"))).toContain(enabled);
  expect(await removeSchedule(job.name, host)).toEqual(places);
  expect(String(read("calls"))).toMatch(disabled);
  expect(await removeSchedule(job.name, host)).toEqual([]);
});

it("leaves no unit behind if systemd refuses it", async () => {
  const { host, job } = machine({ systemctl: '[ "$2" != enable ] || { echo refused >&2; exit 1; }' });
  const plan = await planSchedule(job, host);
  await expect(plan.install()).rejects.toThrow("daily-job.timer failed: refused");
  expect(plan.additions.filter(({ place }) => existsSync(place))).toEqual([]);
});

it("falls back to cron, keeps the user's own lines, and passes odd words through", async () => {
  const { host, job, home, read } = machine({ systemctl: "exit 1", crontab: CRONTAB });
  const plan = await planSchedule(job, host);
  await plan.install();
  const own = Buffer.from("# caf\xe9\n\n0 0 * * * mine\n", "latin1");
  writeFileSync(join(home, "table"), Buffer.concat([read("table"), own]));
  await plan.install();
  const [{ text }] = plan.additions;
  expect(read("table")).toEqual(Buffer.concat([own, Buffer.from(text)]));

  // As cron reads a line: a backslash escapes the next character, and an unescaped % would end the command.
  const [, command] = /^5 12 \* \* \* ((?:\\.|[^%\\])*)$/.exec(text.trim());
  execFileSync("/bin/sh", ["-c", command.replace(/\\./g, (pair) => (pair === "\\%" ? "%" : pair))]);
  expect(JSON.parse(read("log"))).toEqual([ODD, ODD]);

  expect(await removeSchedule(job.name, host)).toEqual(["crontab"]);
  expect(read("table")).toEqual(own);
});

it("does not write a crontab that it could not read", async () => {
  const { host, job, read } = machine({ crontab: "echo 'permission denied' >&2; exit 1" });
  await expect((await planSchedule(job, host)).install()).rejects.toThrow("permission denied");
  expect(String(read("calls"))).not.toContain("crontab -\n");
});

it("refuses without a scheduler, and a word with a line break", async () => {
  const { host, job } = machine({});
  await expect(planSchedule(job, host)).rejects.toThrow("Found no systemd");
  await expect(planSchedule({ ...job, command: ["a\nb"] }, host)).rejects.toThrow("control character");
});

describeWith("systemd-analyze", "systemd itself", () => {
  it("accepts the units", async () => {
    const { host, job, home } = machine({ systemctl: "" });
    const plan = await planSchedule(job, host);
    await plan.install();
    const check = 'systemd-analyze --user --man=no verify "$@" 2>&1';
    const env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home };
    const output = execFileSync("/bin/sh", ["-c", check, "sh", ...plan.additions.map(({ place }) => place)], { env });
    expect(String(output)).not.toContain("daily-job");
  });
});
