import { matchesKey } from "@earendil-works/pi-tui";
import { describeError } from "../../errors.ts";
import type { Choice, ChooseOptions } from "../../ui/ui.ts";
import { hints, oneLine, rule, wrap } from "../layout.ts";
import type { Screen } from "../screen.ts";
import { bold, dim, red, yellow } from "../style.ts";
import { isCancel, matcher, PickList } from "./pick-list.ts";
import { askText } from "./question.ts";

const MAX_ROWS = 15;
/** So few need no invitation to filter them. */
const FEW = 7;

export function choose<Value>(
  screen: Screen,
  title: string,
  choices: Choice<Value>[],
  { initial, onTag }: ChooseOptions<Value> = {},
): Promise<Value | undefined> {
  const list: PickList<Choice<Value>> = new PickList(() => {
    const matches = matcher(list.query);
    list.setItems(choices.filter(({ label, detail = "", tag = "" }) => matches(`${tag} ${label} ${detail}`)));
  });
  list.setItems(choices, ({ value }) => value === initial);
  let failure = "";

  async function tagSelected(): Promise<void> {
    const choice = list.selected;
    const tag = choice && (await askText(screen, "Label (empty removes it):", choice.tag));
    if (!choice || tag === undefined) return;
    try {
      onTag?.(choice.value, tag);
      choice.tag = tag;
    } catch (error) {
      failure = describeError(error);
    }
    screen.update();
  }

  function columns({ label, detail = "", tag, indent = "" }: Choice<Value>): [string, string] {
    return [
      `${list.query ? "" : dim(indent)}${tag ? yellow(`[${oneLine(tag)}] `) : ""}${oneLine(label)}`,
      oneLine(detail),
    ];
  }

  return screen.ask<Value>((done) => ({
    render(width) {
      const keys = ["Enter choose", ...(onTag ? ["Ctrl+L label"] : []), "Esc cancel"];
      const filter = choices.length > FEW || list.query ? [list.renderFilter(width)] : [];
      const above = [rule(width), ...wrap(title, width, bold), ...filter];
      const below = [rule(width), ...(failure ? wrap(failure, width, red) : hints(keys, width))];
      const height = Math.max(1, Math.min(choices.length, MAX_ROWS, screen.dialogHeight - above.length - below.length));
      return [...above, ...list.renderRows(width, height, columns, "Nothing matches"), ...below];
    },
    handleInput(data) {
      failure = "";
      if (isCancel(data)) done();
      else if (matchesKey(data, "enter")) list.selected && done(list.selected.value);
      else if (onTag && matchesKey(data, "ctrl+l")) void tagSelected();
      else list.handleInput(data);
    },
  }));
}
