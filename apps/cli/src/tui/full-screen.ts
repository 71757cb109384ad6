import { ProcessTerminal, TuiAltScreen } from "@earendil-works/pi-tui";

/** The terminal's alternate screen, which leaves nothing behind. The mouse stays the terminal's, for selecting text. */
export class FullScreen extends TuiAltScreen {
  constructor() {
    super(new ProcessTerminal(), true, undefined, { mouse: false });
  }

  override stop(): void {
    super.stop({ preserveScreen: true });
  }
}
