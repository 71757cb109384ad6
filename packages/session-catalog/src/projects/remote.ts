import { isAbsolute } from "node:path";
import { unlessFailing } from "@baton/session-store";
import gitUrlParse from "git-url-parse";
import { realPath } from "../files.ts";

const LONGEST_URL = 500;
/** What people call a host in their ssh or git settings, such as `github-work` or `gh`. */
const ALIAS = /^[^.]*$|^(?:github|gitlab)\.com[-_.]|^bitbucket\.org[-_.]/;

/** `host/owner/name` for any spelling of a remote's URL, and for one on this machine its folder. */
export function remoteName(url: string): string | undefined {
  const path = url.replace(/^file:\/\//, "");
  if (isAbsolute(path)) return realPath(path.replace(/[\\/]\.git[\\/]?$/, ""));
  const parsed = url.length <= LONGEST_URL && url.includes(":") ? unlessFailing(() => gitUrlParse(url)) : undefined;
  if (!parsed?.name) return undefined;
  const written = parsed.resource || (/^[\w-]+(?=:)/.exec(url)?.[0] ?? "");
  // Azure DevOps names the organisation only over HTTPS.
  return `${hostOf(written.toLowerCase())}/${parsed.full_name.replace(/^[^/]+\/([^/]+)\/_git\//, "$1/")}`;
}

function hostOf(written: string): string {
  if (!ALIAS.test(written) || written === "localhost") return written.replace(/^(?:www|ssh|altssh)\./, "");
  return /gitlab|^gl$/.test(written) ? "gitlab.com" : /bitbucket|^bb$/.test(written) ? "bitbucket.org" : "github.com";
}
