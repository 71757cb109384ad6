import { html } from "../render/html.ts";
import { byId, parse } from "./dom.ts";
import { PageData } from "./page-data.ts";
import { start } from "./start.ts";

try {
  start(new PageData());
} catch (error) {
  const cause = "Its data is damaged, or the browser is too old for it.";
  byId("app").replaceChildren(
    parse(html`<p class="notice">This page cannot be shown. ${cause} (${String(error)})</p>`),
  );
}
