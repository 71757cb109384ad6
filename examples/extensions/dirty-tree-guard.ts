// Refuses to leave a session while its git tree has uncommitted changes, so that work stays next to the conversation
// that made it. Try it with `baton --extension examples/extensions/dirty-tree-guard.ts`.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { ExtensionApi } from "@baton/session-agent";

export default function dirtyTreeGuard(api: ExtensionApi): void {
  let allowOnce = false;

  api.on("session_before_switch", async (event, { cwd }) => {
    // A fork takes the conversation along.
    if (event.reason === "fork") return undefined;
    const changes = allowOnce ? 0 : await countChanges(cwd);
    allowOnce = false;
    if (changes === 0) return undefined;
    const files = changes === 1 ? "1 file has" : `${changes} files have`;
    return { cancel: true, message: `${files} uncommitted changes. Commit or stash them, or run /allow-dirty first.` };
  });

  api.registerCommand("allow-dirty", {
    description: "Allow the next switch despite uncommitted changes",
    handler(_args, { notify }) {
      allowOnce = true;
      notify("The next switch is allowed.");
    },
  });
}

/** Zero outside a git repository. */
async function countChanges(cwd: string): Promise<number> {
  const status = await promisify(execFile)("git", ["status", "--porcelain"], { cwd, maxBuffer: Infinity }).catch(
    () => undefined,
  );
  return status?.stdout.split("\n").filter(Boolean).length ?? 0;
}
