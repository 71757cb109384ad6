import { style } from "./generated/style.ts";
import { DATA_PAGE_MARK, STATIC_PAGE_MARK } from "./page-markers.ts";
import { escapeText } from "./render/html.ts";

/** The page up to the start of its body. With no `scriptHash`, it is a static page and no script may run. */
export function pageHead(title: string, theme = "auto", scriptHash?: string): string {
  const policy = [
    "default-src 'none'",
    `style-src '${style.hash}'`,
    ...(scriptHash ? [`script-src '${scriptHash}'`] : []),
    "img-src data:",
    "media-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en" data-theme="${escapeText(theme)}">
<head>
<meta charset="utf-8">
${scriptHash ? DATA_PAGE_MARK : STATIC_PAGE_MARK}
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="robots" content="noindex">
<title>${escapeText(title)}</title>
<link rel="icon" href="data:,">
<style>${style.text}</style>
</head>
<body>
`;
}
