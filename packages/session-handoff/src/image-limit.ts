import type { ImageBlock } from "@baton/session-format";
import { type Input, type Part, textBlock } from "./parts.ts";

/** Providers take 20 large images and 20 MB in a request. These leave room for what the user adds. */
const MAX_IMAGES = 16;
const MAX_BASE64_LENGTH = 12e6;

const contentsOf = (part: Part): Input[][] =>
  part.kind === "reply" ? part.calls.map(({ output }) => output) : [part.content];

/** Takes parts in order, and replaces their oldest images by a note once there are too many. */
export class ImageLimit {
  readonly #refusedTypes: readonly string[];
  readonly #kept: { content: Input[]; image: ImageBlock }[] = [];
  #length = 0;

  constructor(refusedTypes: readonly string[] = []) {
    this.#refusedTypes = refusedTypes;
  }

  get count(): number {
    return this.#kept.length;
  }

  add(part: Part): void {
    for (const content of contentsOf(part)) {
      for (const image of content.filter((block) => block.type === "image")) {
        if (this.#refusedTypes.includes(image.mimeType)) leaveOut(content, image);
        else {
          this.#kept.push({ content, image });
          this.#length += image.data.length;
        }
      }
    }
    while (this.#kept.length > MAX_IMAGES || this.#length > MAX_BASE64_LENGTH) {
      const { content, image } = this.#kept.shift() as { content: Input[]; image: ImageBlock };
      this.#length -= image.data.length;
      leaveOut(content, image);
    }
  }
}

/** The note joins the text before it, so that context stays one element. */
function leaveOut(content: Input[], image: ImageBlock): void {
  const [first] = content;
  const isContext = first?.type === "text" && first.text.startsWith("<baton-context>");
  content.splice(content.indexOf(image), 1, ...(isContext ? [] : [textBlock("[An image is left out.]")]));
}
