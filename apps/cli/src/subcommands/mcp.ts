import type { Subcommand } from "./subcommand.ts";

export default {
  addOptions: (command) => command.option("--all", "let the agent see every project's sessions"),
  takesTeam: true,
  examples: [
    ["mcp", "Serves this project on stdio; the agent starts it"],
    ["mcp --all", "Serves every project"],
  ],
  async run(host, _, { all }) {
    if (process.stdin.isTTY) host.ui.note("Waiting for an agent on stdin. To add it to yours: baton setup");
    await (await import("../mcp/serve.ts")).serveMcp(host, all === true);
  },
} satisfies Subcommand<{ all?: boolean }>;
