// A share handler that copies the page into a folder served by your own web server.
// Save it as ~/.xcsh/agent/share.ts, then change `folder` and `baseUrl` to fit.
import { randomUUID } from "node:crypto";
import { chmod, copyFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";

/** Must exist. Turn off the server's folder listing for it: a page's random name is all that guards it. */
const folder = join(homedir(), "public_html", "sessions");
/** Where the server shows that folder. */
const baseUrl = "http://localhost:8000/sessions";

export default async function share(htmlPath: string): Promise<{ url: string; message: string }> {
  const name = `${randomUUID()}.html`;
  const copy = join(folder, name);
  await copyFile(htmlPath, copy);
  // Baton's file is readable by you alone, and a web server usually runs as another user.
  await chmod(copy, 0o644);
  return { url: `${baseUrl}/${name}`, message: `To take it back, delete ${copy}` };
}
