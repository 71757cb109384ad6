import type { NavItem } from "../model/navigation.ts";
import type { Transcript } from "../model/transcript.ts";
import { type Html, html } from "./html.ts";

const MAX_INDENT = 5;

export function renderNavItem(transcript: Transcript, item: NavItem, current = false): Html {
  const { kind, at, text, number, depth = 0 } = item;
  const attributes = html`class="nav-${kind} depth${Math.min(depth, MAX_INDENT)}"${current && html` aria-current="true"`}`;
  return html`<a ${attributes} href="#${transcript.anchor(at)}" title="${text}"><i>${number}</i><span>${text}</span></a>`;
}
