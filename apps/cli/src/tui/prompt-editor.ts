import { printable } from "@baton/session-format";
import { CombinedAutocompleteProvider, Editor, matchesKey, type TUI } from "@earendil-works/pi-tui";
import type { SlashCommand } from "../commands/command.ts";
import { dim, editorTheme, yellow } from "./style.ts";

/** pi-tui's editor, with Baton's commands to complete. */
export class PromptEditor extends Editor {
  /** The text that the open list of completions was made for. */
  #completed: string | undefined;

  constructor(tui: TUI) {
    super(tui, editorTheme, { autocompleteMaxVisible: 8 });
    this.focused = true;
    this.onChange = (text) => {
      this.borderColor = text.startsWith("!") ? yellow : dim;
    };
  }

  complete(commands: readonly SlashCommand[], cwd: string): void {
    const listed = commands.map(({ name, description }) => ({ name, description: printable(description) }));
    const provider = new CombinedAutocompleteProvider(listed, cwd);
    this.setAutocompleteProvider({
      getSuggestions: async (lines, ...place) => {
        const text = lines.join("\n");
        const found = await provider.getSuggestions(lines, ...place);
        this.#completed = text;
        // A file's name can hold control characters.
        const items = found?.items.filter(({ value }) => !/\p{Cc}/u.test(value)) ?? [];
        return found && items.length > 0 ? { ...found, items } : null;
      },
      applyCompletion: (...choice) => provider.applyCompletion(...choice),
      shouldTriggerFileCompletion: (...place) => provider.shouldTriggerFileCompletion(...place),
    });
  }

  /** Puts text before whatever the user has typed meanwhile, so that neither is lost. */
  restore(text: string): void {
    this.setText([printable(text), this.getExpandedText()].filter(Boolean).join("\n\n"));
  }

  override handleInput(data: string): void {
    // Keys that arrive together outrun the list, and Enter would take a completion of what was there before them.
    const isStale = this.isShowingAutocomplete() && this.#completed !== this.getText();
    if (isStale && (matchesKey(data, "enter") || matchesKey(data, "tab"))) super.handleInput("\x1b");
    super.handleInput(data);
  }
}
