import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@baton/test-support";

export function folderWith(files: Record<string, string>, mode = 0o600) {
  const folder = scratchDir();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode });
  return folder;
}

export const pageOf = (text = "<p>hello</p>") => join(folderWith({ "page-1.html": text }), "page-1.html");

/** An environment whose only gh is this shell script. */
export const envWithGh = (script: string) => ({ PATH: folderWith({ gh: `#!/bin/sh\n${script}\n` }, 0o700) });
