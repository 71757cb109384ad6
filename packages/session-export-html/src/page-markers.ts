// What the writer, the reader and the viewer find each other by. Pages outlive releases: these never change.

export const DATA_PAGE_MARK = '<meta name="baton-page" content="data">';
export const STATIC_PAGE_MARK = '<meta name="baton-page" content="static">';

/**
 * `header` and the `entries` blocks, in order, are the session's JSONL. `index` is for the viewer alone:
 * a line for the overview, then one for the facts of each `entries` block. `end` holds the number of `entries` blocks as plain digits.
 */
export type BlockKind = "index" | "header" | "entries" | "end";

/** Any other block is gzip in base64, in a script element that no browser runs. */
export const blockStart = (kind: BlockKind): string => `<script type="application/gzip" data-baton="${kind}">`;
export const BLOCK_END = "</script>";
