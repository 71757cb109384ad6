import { style } from "./generated/style.ts";

export type AgentLabels = readonly { name: string; label?: string }[];

/** The one HTML document of the app or a site. `allowed` adds to its content security policy. */
export function htmlDocument(
  script: { text: string; hash: string },
  agents: AgentLabels,
  allowed: { scripts?: string; more?: string },
): string {
  const policy = `default-src 'none'; style-src '${style.hash}'; script-src '${script.hash}' ${allowed.scripts ?? ""}; img-src data:; base-uri 'none'; form-action 'none'; ${allowed.more ?? ""}`;
  const labels = new URLSearchParams(agents.map(({ name, label = name }) => [name, label]));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${DOCUMENT_MARK}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="robots" content="noindex">
<title>Sessions</title>
<link rel="icon" href="data:,">
<style>${style.text}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<div id="app" data-agents="${labels.toString().replaceAll("&", "&amp;")}"></div>
<script>${script.text}</script>
</body>
</html>
`;
}

export const DOCUMENT_MARK = '<meta name="generator" content="Baton history">';
