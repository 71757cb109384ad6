import { takeBackShare } from "../share/unshare.ts";
import { addJsonOption } from "../ui/json.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[ID]",
  addOptions: addJsonOption,
  examples: [
    ["unshare", "Pick one, or with no terminal list them"],
    ["unshare 7bf0", "Take one back, by its id or URL"],
  ],
  run: (host, [id = ""], { json }) => takeBackShare(host, id, json),
} satisfies Subcommand<{ json?: boolean }>;
