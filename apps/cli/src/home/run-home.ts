import { withSession } from "@baton/session-service";
import type { SessionOptions } from "../args/session-options.ts";
import { describeError } from "../errors.ts";
import type { Host } from "../host.ts";
import { FullScreen } from "../tui/full-screen.ts";
import { withScreen } from "../tui/questions-only.ts";
import { Screen } from "../tui/screen.ts";
import type { Message } from "../tui/sessions/picker-view.ts";
import { SessionList } from "../tui/sessions/session-list.ts";
import { type Picked, SessionPicker } from "../tui/sessions/session-picker.ts";
import type { PickedSession } from "../ui/ui.ts";

/** Only a new session needs these, and they take longer to load than the home screen takes to show. */
const loadAgent = async () => (await Promise.all([import("../startup/run-session.ts"), import("../tui/index.ts")]))[0];

/** Bare `baton` in a terminal: the project's sessions, until one is carried on or a new one starts. */
export async function runHome(host: Host, options: SessionOptions): Promise<void> {
  const list = new SessionList({ host, cwd: host.cwd, verb: "Resume", isHome: true });
  await new Promise<void>((resolve) => {
    list.onChange = resolve;
  });
  let message: Message | undefined;
  while (true) {
    const picked = isEmpty(list) && !message ? NO_HISTORY : await pick(list, message);
    if (!picked) return list.stop();
    if (picked.action === "new") {
      const greeting = isEmpty(list) ? await (await import("./no-history.ts")).describeNoHistory(host) : undefined;
      return (await loadAgent()).runSession(host, options, { typed: picked.typed, greeting });
    }
    message = undefined;
    try {
      if (await act(list, picked, options)) return list.stop();
    } catch (error) {
      message = { text: describeError(error), isError: true };
    }
    list.reload();
  }
}

const NO_HISTORY: Picked = { action: "new", typed: [] };

const isEmpty = ({ status, rowCount, everywhere, mark, items }: SessionList): boolean =>
  !status && rowCount === 0 && !everywhere && !mark && !items.query;

async function pick(list: SessionList, message: Message | undefined): Promise<Picked | undefined> {
  const { host } = list.place;
  const { ui } = host;
  // A warning would be written across the screen, and vanish with it.
  const warnings: string[] = [];
  host.ui = Object.assign(Object.create(ui), { warn: (text: string) => warnings.push(text) });
  try {
    return await withScreen((screen) => pickOn(screen, list, message), new Screen(new FullScreen()));
  } finally {
    host.ui = ui;
    for (const text of new Set(warnings)) ui.warn(text);
  }
}

async function pickOn(screen: Screen, list: SessionList, message: Message | undefined): Promise<Picked | undefined> {
  const picked = await screen.ask<Picked>((done) => {
    const picker = new SessionPicker(screen, list, done);
    picker.message = message;
    // A first scan shows its progress, and may end with nothing.
    const { onChange, rowCount } = list;
    if (rowCount === 0) list.onChange = () => (isEmpty(list) ? done(NO_HISTORY) : onChange());
    return picker;
  });
  list.onChange = () => {};
  if (picked?.action !== "new") return picked;
  list.stop();
  // The screen keeps what is typed meanwhile.
  await loadAgent();
  return { ...picked, typed: [...picked.typed, ...screen.handOver()] };
}

/** Does what was asked with the terminal given back. True if the home screen is over. */
async function act(
  list: SessionList,
  { key, hit, action, handOffTo }: PickedSession & { action?: "read" | "share" },
  options: SessionOptions,
): Promise<boolean> {
  const { host } = list.place;
  list.stop();
  if (action === "read") {
    const { pageSession } = await import("../ui/page-session.ts");
    const how = { at: hit?.entryId, around: Number.POSITIVE_INFINITY, stays: true };
    if (await withSession(host, key, ({ session }) => pageSession(session, how))) return false;
  } else if (action === "share") {
    const { shareAndReport } = await import("../share/share-and-report.ts");
    await (await shareAndReport(host, key, {})).settled;
  } else if (handOffTo) {
    const { handOffAndReport } = await import("../handoff/hand-off-and-report.ts");
    await handOffAndReport(host, key, { to: handOffTo });
    if (host.quitting) return true;
  } else return (await import("../resume/go-back-in.ts")).goBackIn(host, key, options, hit);
  // The home screen would cover what was just printed.
  return (await host.ui.ask("Press Enter to go back.")) === undefined;
}
