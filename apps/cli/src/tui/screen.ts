import { stripVTControlCharacters } from "node:util";
import { type Component, CURSOR_MARKER, matchesKey, setCapabilities } from "@earendil-works/pi-tui";
import type { FullScreen } from "./full-screen.ts";
import { clip } from "./layout.ts";
import { ScrollbackKeepingScreen } from "./scrollback.ts";
import { dim } from "./style.ts";

export interface View {
  render(width: number): readonly string[];
}

export interface Panel extends View {
  handleInput(data: string): void;
}

/** What the screen shows while no dialog is open. */
export interface Scene {
  /** Scrolls away upwards, and stays in the terminal afterwards. Its lines fit the width, and the last is blank. */
  chat: View;
  dock: Panel;
}

/** The terminal: a chat, and under it the dock or, in its place, the newest dialog. It is taken over at first use. */
export class Screen implements Component {
  readonly tui: ScrollbackKeepingScreen | FullScreen;
  /** Page Up and Page Down are the panel's, also on a full screen. */
  readonly capturesViewportInput = true;
  lastKeyTime = 0;
  #scene: Scene | undefined;
  #dialogs: { panel: Panel; cancel(): void }[] = [];
  /** Pressed while there was no panel to take them. */
  #typedAhead: string[] = [];
  #started = false;
  #leaving = false;

  constructor(tui: Screen["tui"] = new ScrollbackKeepingScreen()) {
    this.tui = tui;
    // A link shows where it leads. Stating this also spares pi-tui running tmux to find out what is supported.
    setCapabilities({ images: null, trueColor: false, hyperlinks: false });
    this.tui.addChild(this);
    this.tui.setFocus(this);
  }

  /** How many lines a dialog may take. A line that has left the screen can only be changed by printing it again. */
  get dialogHeight(): number {
    return this.tui.terminal.rows - (this.#isFull ? 0 : 2);
  }

  show(scene: Scene): void {
    this.#scene = scene;
    this.#start();
    for (const data of this.#typedAhead.splice(0)) this.handleInput(data);
  }

  /** Gives the terminal back at once, for another screen to take over. Returns the keys that no panel took. */
  handOver(): string[] {
    this.beginLeaving();
    this.#started = false;
    this.tui.stop();
    return this.#typedAhead.splice(0);
  }

  /** Starts to listen now, so that no key is lost. These keys, and those that follow, go to the scene. */
  takeOver(typed: string[]): void {
    this.#typedAhead = typed;
    this.#start();
  }

  /** Shows a dialog until it calls `done`. Undefined if Baton is leaving. */
  ask<Answer>(build: (done: (answer?: Answer) => void) => Panel): Promise<Answer | undefined> {
    if (this.#leaving) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const done = (answer?: Answer): void => {
        this.#dialogs = this.#dialogs.filter((other) => other !== dialog);
        this.update();
        resolve(answer);
      };
      const dialog = { panel: build(done), cancel: done };
      this.#dialogs.push(dialog);
      this.#start();
    });
  }

  update(): void {
    if (this.#started) this.tui.requestRender();
  }

  /** Cancels every dialog, now and from now on. */
  beginLeaving(): void {
    this.#leaving = true;
    for (const { cancel } of this.#dialogs) cancel();
  }

  /** Gives the terminal back as it was, with the chat left on it. */
  async close(): Promise<void> {
    this.beginLeaving();
    if (!this.#started) return;
    this.#started = false;
    try {
      this.tui.renderNow();
      // Key releases and answers to pi-tui's queries would otherwise land in the shell.
      await this.tui.terminal.drainInput(300, 30);
    } finally {
      // pi-tui wipes the cell under the cursor, which on the chat's last, blank line holds nothing.
      this.tui.stop();
    }
  }

  render(width: number): string[] {
    const chat = this.#scene?.chat.render(width) ?? [];
    if (this.#leaving) return [...chat];
    const panel = this.#isFull ? this.#stacked(width) : (this.#panel?.render(width) ?? []);
    // pi-tui answers one line that is too wide by ending the program and writing the whole chat to a file in /tmp.
    return chat.concat(panel.map((line) => clip(line, width)));
  }

  handleInput(data: string): void {
    this.lastKeyTime = Date.now();
    if (matchesKey(data, "ctrl+z") && process.platform !== "win32") this.#suspend();
    else if (this.#panel) this.#panel.handleInput(data);
    else if (matchesKey(data, "ctrl+c") && !this.#leaving) process.kill(process.pid, "SIGINT");
    else this.#typedAhead.push(data);
  }

  invalidate(): void {}

  get #panel(): Panel | undefined {
    return this.#leaving ? undefined : (this.#dialogs.at(-1)?.panel ?? this.#scene?.dock);
  }

  get #isFull(): boolean {
    return this.tui.mode === "fullscreen";
  }

  /** On a full screen, a later dialog covers only the bottom of the first. */
  #stacked(width: number): readonly string[] {
    const [first = [], ...later] = this.#dialogs.map(({ panel }) => panel.render(width));
    const top = later.at(-1);
    if (!top) return first;
    // The cursor belongs to the dialog on top.
    const behind = first.slice(0, Math.max(0, first.length - top.length));
    return [...behind.map((line) => dim(stripVTControlCharacters(line.replaceAll(CURSOR_MARKER, "")))), ...top];
  }

  #start(): void {
    if (!this.#started) this.tui.start();
    this.#started = true;
    this.update();
  }

  #suspend(): void {
    this.tui.stop();
    // To the whole group, since npm may be waiting in front of Baton. This returns once the shell continues it.
    process.kill(0, "SIGTSTP");
    this.tui.start();
    this.tui.requestRender(true);
  }
}
