import type { Filter } from "../model/rows.ts";
import { byId, focusQuietly } from "./dom.ts";
import { filterChanger } from "./place.ts";
import type { Reader } from "./reader.ts";

/** Once a filter is chosen the focus goes back to the column, or the keys that scroll would choose another. */
export function connectFilterMenu(reader: Reader, onChange: () => void): void {
  const menu = byId<HTMLSelectElement>("filter");
  const changeFilter = filterChanger(reader);
  const leave = (): void => focusQuietly(reader.window.topRow());
  /** An arrow or a letter on the closed menu is one step on the way to a choice. */
  let stepping = false;

  menu.addEventListener("keydown", (event) => {
    stepping = /^(Arrow.*|Home|End|\w)$/.test(event.key) && !event.altKey;
    setTimeout(() => {
      stepping = false;
    });
    if (!/^(Enter|Escape|PageUp|PageDown)$/.test(event.key)) return;
    event.preventDefault();
    leave();
    if (event.key.startsWith("Page")) scrollBy(0, innerHeight * (event.key === "PageUp" ? -0.8 : 0.8));
  });
  menu.addEventListener("change", () => {
    changeFilter(menu.value as Filter);
    if (!stepping) leave();
    onChange();
  });
}
