// A share handler that copies the page into a folder served by your own web server.
// Save it as ~/.xcsh/agent/share.ts, then set the two variables or change their defaults here.
import { randomUUID } from "node:crypto";
import { chmod, copyFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";

/** Must exist. Turn off the server's folder listing for it: a page's random name is all that guards it. */
const folder = process.env.SHARE_FOLDER ?? join(homedir(), "public_html", "sessions");
/** Where the server shows that folder. */
const baseUrl = process.env.SHARE_URL ?? "http://localhost:8000/sessions";

export default async function share(htmlPath: string): Promise<{ url: string; message: string }> {
  const name = `${randomUUID()}.html`;
  const copy = join(folder, name);
  await copyFile(htmlPath, copy);
  // Baton's file is readable by you alone, and a web server usually runs as another user.
  await chmod(copy, 0o644);
  return { url: `${baseUrl.replace(/\/$/, "")}/${name}`, message: `To take it back, delete ${copy}` };
}
