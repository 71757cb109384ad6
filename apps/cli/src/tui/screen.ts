import { type Component, matchesKey, setCapabilities } from "@earendil-works/pi-tui";
import { clip } from "./layout.ts";
import { ScrollbackKeepingScreen } from "./scrollback.ts";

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
  readonly tui = new ScrollbackKeepingScreen();
  lastKeyTime = 0;
  #scene: Scene | undefined;
  #dialogs: { panel: Panel; cancel(): void }[] = [];
  #started = false;
  #leaving = false;

  constructor() {
    // A link shows where it leads. Stating this also spares pi-tui running tmux to find out what is supported.
    setCapabilities({ images: null, trueColor: false, hyperlinks: false });
    this.tui.addChild(this);
    this.tui.setFocus(this);
  }

  /** How many lines a dialog may take. A line that has left the screen can only be changed by printing it again. */
  get dialogHeight(): number {
    return this.tui.terminal.rows - 2;
  }

  show(scene: Scene): void {
    this.#scene = scene;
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
    const panel = this.#panel?.render(width) ?? [];
    // pi-tui answers one line that is too wide by ending the program and writing the whole chat to a file in /tmp.
    return chat.concat(panel.map((line) => clip(line, width)));
  }

  handleInput(data: string): void {
    this.lastKeyTime = Date.now();
    if (matchesKey(data, "ctrl+z") && process.platform !== "win32") this.#suspend();
    else this.#panel?.handleInput(data);
  }

  invalidate(): void {}

  get #panel(): Panel | undefined {
    return this.#leaving ? undefined : (this.#dialogs.at(-1)?.panel ?? this.#scene?.dock);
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
