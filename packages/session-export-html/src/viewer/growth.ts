import { byId, focusQuietly } from "./dom.ts";
import { PageData } from "./page-data.ts";
import { onParentMessage } from "./parent.ts";
import type { Reader } from "./reader.ts";
import type { Search } from "./search.ts";
import { holdsSelection } from "./selected-text.ts";
import { currentView, returnToPlace } from "./view.ts";

const STOPS = "a, button, summary";

/** In a frame, takes newer copies of a running session from the page around it. Only a reader at the end is moved. */
export function followGrowth(reader: Reader, search: Search): void {
  let isSelecting = false;
  function renew(data: PageData): void {
    const view = currentView(reader);
    const refocus = focusKeeper();
    const isNewer = data !== reader.data;
    isSelecting = holdsSelection(document.querySelector("main") as Element);
    reader.renew(data, view);
    if (isNewer && view.atEnd && !isSelecting && !search.isActive) reader.window.goToEnd();
    else returnToPlace(reader, view);
    refocus();
  }
  onParentMessage("page", ({ page }) => {
    renew(new PageData(new DOMParser().parseFromString(String(page), "text/html")));
    void search.recount();
  });
  // What was selected has been left as it was.
  document.addEventListener("selectionchange", () => {
    if (isSelecting && getSelection()?.isCollapsed) renew(reader.data);
  });
}

/** Returns the function that puts the focus back, if its row or the header has been drawn again. */
function focusKeeper(): () => void {
  const focused = document.activeElement;
  const holder = focused?.closest("#overview, #rows > [id]");
  if (!focused || !holder || !document.hasFocus()) return () => {};
  const nth = [...holder.querySelectorAll(STOPS)].indexOf(focused);
  return () => {
    if (focused.isConnected) return;
    const stop = byId(holder.id)?.querySelectorAll<HTMLElement>(STOPS)[nth];
    if (stop) stop.focus({ preventScroll: true });
    else focusQuietly(byId(holder.id));
  };
}
