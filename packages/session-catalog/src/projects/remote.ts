import { isAbsolute } from "node:path";
import { unlessFailing } from "@baton/session-store";
import gitUrlParse from "git-url-parse";
import { realPath } from "../files.ts";

const LONGEST_URL = 500;
/** What people call a host in their ssh or git settings, such as `github-work` or `gh`. */
const ALIAS = /^[^.]*$|\.github\.com$|^(?:github|gitlab)\.com[-_.]|^bitbucket\.org[-_.]/;
/** The library gives each of Azure DevOps's three spellings another name. */
const AZURE =
  /(?:dev\.azure\.com[:/](?:v3\/)?([^/]+)|\/\/(?:[^/]*@)?([^/.]+)\.visualstudio\.com)\/([^/]+)\/(?:_git\/)?([^/]+)/;

/** `host/owner/name` for any spelling of a remote's URL, and for one on this machine its folder. */
export function remoteName(url: string): string | undefined {
  const path = url.replace(/^file:\/\//, "");
  if (isAbsolute(path)) return realPath(path.replace(/[\\/]\.git[\\/]?$/, ""));
  if (url.length > LONGEST_URL || !url.includes(":")) return undefined;
  const azure = AZURE.exec(url)?.slice(1).filter(Boolean);
  if (azure) return ["dev.azure.com", ...azure].join("/");
  const parsed = unlessFailing(() => gitUrlParse(url.replace(/^([^/:]+):\/(?!\/)/, "$1:")));
  if (!parsed?.name) return undefined;
  const written = parsed.resource || (/^[\w-]+(?=:)/.exec(url)?.[0] ?? "");
  return `${hostOf(written.toLowerCase())}/${parsed.full_name}`;
}

function hostOf(written: string): string {
  if (!ALIAS.test(written) || written === "localhost") return written.replace(/^(?:www|ssh|altssh)\./, "");
  return /gitlab|^gl$/.test(written) ? "gitlab.com" : /bitbucket|^bb$/.test(written) ? "bitbucket.org" : "github.com";
}
