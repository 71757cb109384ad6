import { matchesKey } from "@earendil-works/pi-tui";
import type { InputLoop } from "./input-loop.ts";
import type { Panel } from "./screen.ts";
import type { TerminalUi } from "./terminal-ui.ts";

const QUIT_HINT = "Press Ctrl+C again to quit";

/** The bottom of the screen, with the editor in it, and the keys that work there. */
export function createDock(ui: TerminalUi, loop: InputLoop, quit: () => void): Panel {
  const { editor, status, footer, chat } = ui;
  const stop = (): boolean => ui.cancelTask() || loop.stopAgent();

  function send(text: string, queue?: "followUp"): void {
    if (!text) return;
    editor.addToHistory(text);
    loop.send(text, queue);
  }

  function sendAsFollowUp(): void {
    const text = editor.getExpandedText().trim();
    editor.setText("");
    send(text, "followUp");
  }

  function interrupt(again: boolean): void {
    if (editor.getText()) {
      // Up brings it back.
      editor.addToHistory(editor.getExpandedText());
      editor.setText("");
    } else if (again) quit();
    else if (!stop()) status.hint = QUIT_HINT;
  }

  editor.onSubmit = send;
  return {
    render: (width) => [...status.render(width), ...editor.render(width), ...footer.render(width)],
    handleInput(data) {
      const again = status.hint === QUIT_HINT;
      status.hint = "";
      if (matchesKey(data, "escape") && !editor.isShowingAutocomplete()) stop();
      else if (matchesKey(data, "ctrl+c")) interrupt(again);
      else if (matchesKey(data, "ctrl+d") && !editor.getText()) quit();
      else if (matchesKey(data, "ctrl+o")) chat.toggleExpanded();
      else if (matchesKey(data, "alt+enter") && status.activity) sendAsFollowUp();
      else if (matchesKey(data, "alt+up")) loop.takeBackQueued();
      else editor.handleInput(data);
    },
  };
}
