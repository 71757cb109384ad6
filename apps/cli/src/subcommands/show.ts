import { sessionTitle } from "@baton/session-format";
import { type PlaceOptions, selectPlace, withSessionAt } from "@baton/session-service";
import { positiveInteger } from "../args/parse.ts";
import { placeOrPick } from "../args/ref-argument.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import type { Subcommand } from "./subcommand.ts";

/** Wide enough that a pipe gets its lines as they were written. */
const PIPE_WIDTH = 2000;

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
  examples: [
    ["show last --last 2", "How the latest session ended"],
    ["show 1a2b --at 9f8e7d6c", "The place that a search found"],
  ],
  async run(host, [given], options) {
    const picked = await placeOrPick(host, given, "Show");
    if (!picked) return;
    const at = options.at ?? (options.last ? undefined : picked.at);
    await withSessionAt(host, picked.ref, async ({ session, path }) => {
      const place = selectPlace(session, { ...options, at });
      if (options.json) {
        const { id, cwd } = session.header;
        const { nodes, focus, earlier, later } = place;
        const entries = nodes.map((node) => session.record(node));
        return printJson(host.ui, {
          id,
          path,
          cwd,
          title: sessionTitle(session) ?? "",
          at: focus?.id,
          earlier,
          later,
          entries,
        });
      }
      const [{ transcriptLines }, { page }] = await Promise.all([
        import("../tui/chat/transcript.ts"),
        import("../ui/pager.ts"),
      ]);
      const width = process.stdout.isTTY ? process.stdout.columns || 80 : PIPE_WIDTH;
      await page(
        () => transcriptLines(session, place, { width, expanded: options.full ?? false }),
        place.focus && /── ▶/,
      );
    });
  },
} satisfies Subcommand<PlaceOptions & { full?: boolean; json?: boolean }>;
