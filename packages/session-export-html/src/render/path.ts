import { type Html, html } from "./html.ts";

/** In two pieces, so that a narrow screen shortens the folder and keeps the file's name. */
export function renderPath(path: string): Html {
  const cut = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1;
  const folder = cut > 0 && html`<span class="folder">${path.slice(0, cut)}</span>`;
  return html`${folder}<span class="base">${path.slice(cut)}</span>`;
}
