import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readPage } from "@baton/session-export-html";
import { serializeSession } from "@baton/session-format";
import { assistant, user } from "@baton/test-support";
import { expect, onTestFinished } from "vitest";
import { sandbox } from "./sandbox.ts";

export { noise, SECRETS } from "../../../../packages/session-redact/test/made-up-secrets.ts";
export { mockGitHub } from "../../../../packages/session-share/test/mock-github.ts";

/** The session inside a page, as JSONL. */
export const decodePage = async (html: string | Buffer) =>
  Buffer.concat([...serializeSession(await readPage(Buffer.from(html)))]).toString();

/** A sandbox with one stored session. The test fails if a temporary file is left or the session changes. */
export function shareSandbox(bodies = [user("Hello there"), assistant("Hi")]) {
  const box = sandbox();
  const path = box.store("abc123", bodies);
  const before = readFileSync(path, "utf8");
  onTestFinished(() => {
    expect(readdirSync(box.tmp)).toEqual([]);
    if (existsSync(path)) expect(readFileSync(path, "utf8")).toBe(before);
  });
  // Unless a test passes the mock's environment, the only gh in reach is this one, which notes that it ran.
  const bin = join(box.home, "bin");
  const ghRan = join(box.home, "gh-ran");
  box.env.PATH = `${bin}:${box.env.PATH}`;
  chmodSync(box.write(join(bin, "gh"), `#!/bin/sh\n: > ${ghRan}\nexit 1\n`), 0o700);
  const copy = join(box.home, "uploaded.html");
  return {
    ...box,
    path,
    ghRan: () => existsSync(ghRan),
    uploaded: () => (existsSync(copy) ? readFileSync(copy) : undefined),
    /** Sets up a handler that keeps a copy of the page and then runs `body`. */
    handler: (body = "") =>
      box.write(
        join(box.agentDir, "share.mjs"),
        `import fs from "node:fs";
        export default async (path, { signal }) => { fs.copyFileSync(path, ${JSON.stringify(copy)}); ${body} }`,
      ),
    settings: (values: unknown) => box.write(join(box.agentDir, "baton/settings.json"), JSON.stringify(values)),
  };
}
