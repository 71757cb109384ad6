import { sessionTitle } from "@baton/session-format";
import { type PlaceOptions, selectPlace, withSessionAt } from "@baton/session-service";
import { positiveInteger } from "../args/parse.ts";
import { placeOrPick } from "../args/ref-argument.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions: (command) =>
    addJsonOption(
      command
        .option("--at <ENTRY>", "only that entry, unfolded, and its neighbours")
        .option("--around <N>", "with --at: N messages on each side (default: 6)", positiveInteger)
        .option("--last <N>", "only the last N turns", positiveInteger)
        .option("--full", "unfold tool output, thinking and subagents"),
    ),
  takesTeam: true,
  examples: [
    ["show last --last 2", "How the latest session ended"],
    ["show 1a2b --at 9f8e7d6c", "The place that a search found"],
  ],
  async run(host, [given], options) {
    const picked = await placeOrPick(host, given, "Show");
    if (!picked) return;
    const at = options.at ?? (options.last ? undefined : picked.hit?.entryId);
    await withSessionAt(host, picked.ref, async ({ session, path }) => {
      if (!options.json) return (await import("../ui/page-session.ts")).pageSession(session, { ...options, at });
      const { id, cwd } = session.header;
      const { nodes, focus, earlier, later } = selectPlace(session, { ...options, at });
      const entries = nodes.map((node) => session.record(node));
      printJson(host.ui, { id, path, cwd, title: sessionTitle(session) ?? "", at: focus?.id, earlier, later, entries });
    });
  },
} satisfies Subcommand<PlaceOptions & { full?: boolean; json?: boolean }>;
