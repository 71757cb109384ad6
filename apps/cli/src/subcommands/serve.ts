import { once } from "node:events";
import { codeOf } from "@baton/session-store";
import { InvalidArgumentError } from "commander";
import { CliError } from "../errors.ts";
import { interruptible } from "../signals.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  addOptions: (command) => command.option("--port <N>", "the port on 127.0.0.1 (default: any free one)", portNumber),
  takesTeam: true,
  examples: [
    ["serve", "Open every agent's sessions in a browser"],
    ["serve --port 7480", "On a port that you forward over SSH"],
  ],
  async run(host, _, { port }) {
    const { startServer } = await import("@baton/web");
    // The app shows a session's damage itself, and the terminal is not being watched.
    const server = await startServer({ ...host, notify() {} }, port).catch((cause) => {
      const why = { EADDRINUSE: "is in use", EACCES: "is not open to this user" }[codeOf(cause) ?? ""];
      throw why ? new CliError(`Port ${port} ${why}. Choose another, or leave --port out.`, { cause }) : cause;
    });
    await interruptible(async (signal) => {
      const stopped = once(signal, "abort");
      host.ui.print(server.url);
      host.ui.note("The link works on this machine only, until you press Ctrl+C.");
      await host.ui.open(server.url);
      await stopped;
      await server.close();
      // This is how it is meant to end.
      process.exitCode = 0;
    });
  },
} satisfies Subcommand<{ port?: number }>;

function portNumber(value: string): number {
  if (/^\d{1,5}$/.test(value) && Number(value) < 65_536) return Number(value);
  throw new InvalidArgumentError("It must be a port, from 0 to 65535.");
}
