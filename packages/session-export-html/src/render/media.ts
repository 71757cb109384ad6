import { grouped, type ImageBlock } from "@baton/session-format";
import { imageDimensionsFromData } from "image-dimensions";
import type { RenderContext } from "./context.ts";
import { aside, type Html, html } from "./html.ts";

const MEDIA_TYPE = /^(image|audio|video|application)\/([\w.+-]+)$/;
const PICTURE = /^(png|jpe?g|gif|webp|avif|bmp|svg\+xml)$/;
/** In pixels, until it is enlarged. */
const MAX_HEIGHT = 560;
/** In base64. A JPEG has its size behind its metadata. */
const HEAD_LENGTH = 100_000;

/** An `image` block, which may also hold a sound, a film, a document, or only a reference to one. */
export function renderMedia({ data, mimeType }: ImageBlock, context: RenderContext): Html {
  if (context.textOnly) return html``;
  const [type = "", family, format = ""] = MEDIA_TYPE.exec(mimeType.toLowerCase()) ?? [];
  const name = `Attachment (${mimeType.slice(0, 80) || "unknown type"})`;
  if (data.startsWith("blob:")) return note(`${name}: its data was stored outside the session and is not in this page`);
  if (data === "" || /[^A-Za-z0-9+/=\s]/.test(data)) return note(`${name}: its data is not readable`);

  const source = `data:${type};base64,${data}`;
  if (family === "image" && PICTURE.test(format)) {
    const picture = html`<img src="${source}" alt="${name}"${sizeOf(data)}>`;
    if (!context.buttons) return html`<div class="picture" tabindex="0">${picture}</div>`;
    return html`<button type="button" class="picture" aria-label="Enlarge the image">${picture}</button>`;
  }
  if (family === "audio") return html`<audio controls src="${source}" aria-label="${name}"></audio>`;
  if (family === "video") return html`<video controls src="${source}" aria-label="${name}"></video>`;
  // As a download of plain bytes, no browser opens it as a document.
  const file = `attachment.${format === "pdf" ? "pdf" : "bin"}`;
  const size = `${grouped(Math.ceil((data.length * 0.75) / 1024))} KB`;
  return note(html`<a download="${file}" href="data:application/octet-stream;base64,${data}">${name}</a>, ${size}`);
}

/** A picture that has its size before it is decoded does not push the reader's place down the page. */
function sizeOf(base64: string): Html | undefined {
  const head = /^(?:[\w+/]{4})*/.exec(base64.slice(0, HEAD_LENGTH))?.[0] ?? "";
  const size = imageDimensionsFromData(Uint8Array.from(atob(head), (char) => char.charCodeAt(0)));
  if (!size) return undefined;
  const scale = Math.min(1, MAX_HEIGHT / size.height);
  return html` width="${Math.ceil(size.width * scale)}" height="${Math.ceil(size.height * scale)}"`;
}

const note = (text: Html | string): Html => html`<p class="attachment">${aside("", text)}</p>`;
