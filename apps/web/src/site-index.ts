import type { SiteIndex } from "@baton/session-service";
import { type AgentLabels, DOCUMENT_MARK, htmlDocument } from "./document.ts";
import { site as script } from "./generated/site.ts";

/** The page that lists and searches an exported site. */
export const siteIndex = (agents: AgentLabels): SiteIndex => ({
  html: htmlDocument(script, agents, { scripts: "'self' file:" }),
  mark: DOCUMENT_MARK,
});
