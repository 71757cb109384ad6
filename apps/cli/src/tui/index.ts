import { setTimeout as sleep } from "node:timers/promises";
import type { AgentEvent } from "@baton/session-agent";
import type { Hit } from "@baton/session-catalog";
import type { SessionKey } from "@baton/session-store";
import type { App } from "../app.ts";
import { allCommands } from "../commands/index.ts";
import type { Host } from "../host.ts";
import { interruptible } from "../signals.ts";
import { createDock } from "./dock.ts";
import { InputLoop } from "./input-loop.ts";
import { catchStrayOutput } from "./stray-output.ts";
import { TerminalUi } from "./terminal-ui.ts";

const LAST_COMMAND_MS = 3000;

/** What a session's first screen takes over from the picker before it. */
export interface Opening {
  /** Keys that were pressed for it already. */
  typed?: string[];
  greeting?: string;
  /** Where a search found the session. */
  match?: { key: SessionKey; hit: Hit };
}

/**
 * Takes over the terminal and `host.ui`, for the questions of `start` and then for the session, until the user leaves.
 * The session is closed and the terminal restored on every way out. Undefined if no session was started.
 */
export function runTerminal(
  host: Host,
  start: () => Promise<App | undefined>,
  { typed, greeting, match }: Opening = {},
): Promise<App | undefined> {
  const plain = host.ui;
  const ui = new TerminalUi(host);
  return interruptible(async (signal) => {
    let end: (failure?: unknown) => void = () => {};
    const ended = new Promise<unknown>((resolve) => {
      end = (failure) => {
        ui.beginLeaving();
        resolve(failure);
      };
    });
    const quit = (): void => end();
    signal.addEventListener("abort", quit);
    // A terminal that is closed may show it here before its SIGHUP arrives.
    process.stdin.on("error", quit).on("end", quit);
    process.on("uncaughtException", end);
    const releaseOutput = catchStrayOutput(ui);
    host.ui = ui;
    let app: App | undefined;
    try {
      if (typed) ui.screen.takeOver(typed);
      if (greeting) ui.note(greeting);
      if (match) await ui.showMatch(match.key, match.hit);
      app = await start();
      if (app) await converse(app, ui, ended, end);
      return app;
    } finally {
      host.ui = plain;
      releaseOutput();
      // The terminal first, so that Ctrl+C works again should an extension hold up the rest.
      await ui.close(plain).finally(() => app?.runtime.close());
      process.off("uncaughtException", end);
    }
  });
}

async function converse(
  app: App,
  ui: TerminalUi,
  ended: Promise<unknown>,
  end: (failure?: unknown) => void,
): Promise<void> {
  const loop = new InputLoop(app, ui, end);
  if (!app.runtime.session.model) ui.note(await app.runtime.services.models.setUpAdvice());
  ui.attach(app, allCommands(app));
  app.runtime.subscribe((event) => show(ui, event));
  ui.screen.show({ chat: ui.chat, dock: createDock(ui, loop, () => end()) });
  const failure = await ended;
  app.quitting = true;
  loop.stopAgent();
  // An extension's handler may never end.
  await Promise.race([loop.settled, sleep(LAST_COMMAND_MS)]);
  if (failure !== undefined) throw failure;
}

function show(ui: TerminalUi, event: AgentEvent): void {
  ui.chat.hear(event);
  if (event.type === "activity") ui.status.activity = event.activity;
  if (event.type === "notice") ui[event.level === "warning" ? "warn" : "note"](event.message);
  if (event.type === "reloaded") ui.repaint();
  if (event.type === "entry" || event.type === "activity") ui.refresh();
  else ui.screen.update();
}
