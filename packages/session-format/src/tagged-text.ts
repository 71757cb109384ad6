const OPENING = /\s*<([A-Za-z][\w-]*)(?:\s[^<>]{0,500})?>/y;

export interface Element {
  tag: string;
  /** The element with its tags. */
  text: string;
}

/** Splits off the elements that `text` starts with, for as long as `accepts` takes their tags. */
export function leadingElements(
  text: string,
  accepts: (tag: string) => boolean,
): { elements: Element[]; rest: string } {
  const elements: Element[] = [];
  let at = 0;
  for (;;) {
    OPENING.lastIndex = at;
    const tag = OPENING.exec(text)?.[1];
    const closing = tag && accepts(tag) ? text.indexOf(`</${tag}>`, OPENING.lastIndex) : -1;
    if (!tag || closing === -1) return { elements, rest: at > 0 ? text.slice(at).trimStart() : text };
    const end = closing + tag.length + 3;
    elements.push({ tag, text: text.slice(at, end).trimStart() });
    at = end;
  }
}

/** What lies between the first `<tag>` and the last `</tag>`. Harnesses do not escape what they wrap. */
export function innerText(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start !== -1 && end > start ? text.slice(start + tag.length + 2, end) : undefined;
}
