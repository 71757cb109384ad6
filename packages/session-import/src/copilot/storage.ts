import { dirname, join } from "node:path";
import { pidExists } from "@baton/session-store";
import type { StorageRules } from "../adapter.ts";
import { namesIn } from "../files/walk.ts";
import type { Places } from "../places.ts";

export const copilotStorage = (copilotHome: (places: Places) => string): StorageRules => ({
  otherCopies: (places) => [
    { path: join(copilotHome(places), "command-history-state.json"), history: { ownerFields: [] } },
    {
      path: join(copilotHome(places), "session-store.db"),
      tables: /^(sessions|turns|checkpoints|forge_trajectory_events|search_index)$/,
      history: { ownerFields: ["session_id", "cwd"] },
    },
    { path: join(copilotHome(places), "logs") },
  ],
  // A reply has its thinking twice, and without both signatures neither is sent.
  withoutSignature({ reasoningOpaque, reasoningBlocks, ...reply }) {
    const isChanged = (reasoningOpaque || reasoningBlocks) && /\[REDACTED/.test(String(reply.reasoningText));
    return isChanged ? reply : undefined;
  },
  rewrittenFiles: /\/workspace\.yaml$/,
  runningIn: (_, path) =>
    namesIn(dirname(path))
      .flatMap((name) => Number(/^inuse\.(\d+)\.lock$/.exec(name)?.[1]) || [])
      .find(pidExists),
});
