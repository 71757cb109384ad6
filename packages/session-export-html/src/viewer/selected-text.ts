const INLINE = /^(A|B|CODE|DEL|EM|I|MARK|SPAN|STRONG|TIME|TD|TH)$/;
const UNSEEN = ".permalink, details:not([open]) > .body, details:not([open]) > summary .when-open";
/** Stands for the edge of a block until the edges that meet have become one line break. */
const EDGE = "\0";

/** The selection as one range. Firefox splits it around what cannot be selected. */
export function selectedRange(): Range | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount) return undefined;
  const range = selection.getRangeAt(0).cloneRange();
  const { endContainer, endOffset } = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(endContainer, endOffset);
  return range;
}

export function holdsSelection(element: Element): boolean {
  const range = selectedRange();
  return range?.collapsed === false && range.intersectsNode(element);
}

/** What a reader sees of an element, without laying it out. If it is in the document, only the part in `range`. */
export function selectedText(root: Element, range: Range): string {
  const read = (node: Node): string => {
    if (node.isConnected && !range.intersectsNode(node)) return "";
    if (node instanceof Text) {
      if (node.data === "\n" && node.parentElement?.matches("tr")) return "";
      const end = node === range.endContainer ? range.endOffset : undefined;
      return node.data.slice(node === range.startContainer ? range.startOffset : 0, end);
    }
    if (!(node instanceof Element) || node.matches(UNSEEN)) return "";
    const gap = node.nodeName === "TR" ? "\t" : node.matches("summary, .byline, .fork, .diff > *") ? " " : "";
    const text = Array.from(node.childNodes, read).filter(Boolean).join(gap);
    return INLINE.test(node.nodeName) && !node.matches(".diff > *") ? text : EDGE + text + EDGE;
  };
  return read(root)
    .replace(/\n?\0[\0\n]*/g, "\n")
    .trim();
}
