import { keyIn } from "./envelope.ts";

/** In a decrypted page, a link to an entry gains the key just before it is followed, copied or dragged. */
export function keepKeyInLinks(): void {
  const key = keyIn(location.hash);
  if (!key) return;
  const addKey = ({ target }: Event): void => {
    const link = target instanceof Element ? target.closest('a[href^="#"]') : null;
    const href = link?.getAttribute("href");
    if (href && !keyIn(href)) link?.setAttribute("href", `${href}&key=${key}`);
  };
  for (const type of ["pointerover", "focusin", "click"]) addEventListener(type, addKey, true);
}
