import { FILTERS } from "../model/rows.ts";
import { type Html, html } from "../render/html.ts";

const ICONS = {
  side: "M3 5h14M3 10h14M3 15h9",
  up: "m5 12.5 5-5 5 5",
  down: "m5 7.5 5 5 5-5",
  filter: "M3.5 4.5h13l-5 6v5l-3-1.5v-3.5Z",
  expand: "m6 7.5 4-4 4 4M6 12.5l4 4 4-4",
  theme: "M16.5 11.5a6.8 6.8 0 1 1-8-8 5.5 5.5 0 0 0 8 8Z",
  more: "M4 10h.5M9.75 10h.5M15.5 10h.5",
};

const SHORTCUTS = {
  "/": "Search",
  "n N": "Next and previous match",
  "j k": "Next and previous prompt",
  "g G": "Start and end",
  e: "Expand or fold everything",
  f: "Filter",
  o: "Outline",
  t: "Light or dark",
  "?": "This list",
  Esc: "Close, or end the search",
};

const icon = (name: keyof typeof ICONS): Html =>
  html`<svg viewBox="0 0 20 20" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

function button(id: string, name: keyof typeof ICONS, label: string): Html {
  return html`<button type="button" class="icon" id="${id}" aria-label="${label}" title="${label}">${icon(name)}</button>`;
}

/** Everything around the transcript. */
export function renderShell(): Html {
  const filters = Object.entries(FILTERS).map(([value, name]) => html`<option value="${value}">${name}</option>`);
  const keys = Object.entries(SHORTCUTS).map(([names, does]) => {
    return html`<dt>${names.split(" ").map((name) => html`<kbd>${name}</kbd>`)}</dt><dd>${does}</dd>`;
  });
  return html`<button type="button" id="skip">Skip to the transcript</button>
<header id="bar">
  ${button("toggle-side", "side", "Outline")}
  <span id="bar-title"></span>
  <div id="search" role="search">
    <input id="query" type="search" placeholder="Search" aria-label="Search the session" autocomplete="off" spellcheck="false">
    <div id="matches">
      <span id="count" role="status"></span><button type="button" id="show-hidden" hidden></button>
      ${button("previous-match", "up", "Previous match")}${button("next-match", "down", "Next match")}
    </div>
  </div>
  <span id="filter-box">${icon("filter")}<select id="filter" aria-label="Filter">${filters}</select></span>
  ${button("toggle-folds", "expand", "Expand everything")}
  ${button("toggle-theme", "theme", "Switch between light and dark")}
  <button type="button" class="icon" popovertarget="menu" aria-label="More" title="More">${icon("more")}</button>
  <div id="menu" popover>
    <button type="button" id="menu-folds">Expand or fold everything</button>
    <button type="button" id="download-markdown"></button>
    <button type="button" id="download-jsonl">Download as JSONL</button>
    <button type="button" id="print">Print</button>
    <button type="button" id="show-keys">Keyboard shortcuts</button>
  </div>
</header>
<nav id="side" aria-label="Outline">
  <section id="prompts"><h2>Prompts</h2><div id="outline" class="nav-list"></div></section>
  <section id="branches"><h2>Branches and labels</h2><div id="tree" class="nav-list"></div></section>
</nav>
<div id="scrim"></div>
<main tabindex="-1"><header id="overview"></header><p id="notice" class="notice" role="status"></p><div id="rows"></div><p id="end" aria-hidden="true"> </p></main>
<div id="toast" role="status"></div>
<dialog id="enlarged" aria-label="Image"><button type="button" class="close">Close</button><div tabindex="0"></div></dialog>
<dialog id="keys" aria-label="Keyboard shortcuts"><h2>Keyboard shortcuts</h2><dl>${keys}</dl><button type="button" id="close-keys">Close</button></dialog>`;
}
