import type { Charge, Cost, SystemState } from "@baton/session-format";

export interface PageOptions {
  /** `auto`, the default, follows the reader's system. */
  theme?: "light" | "dark" | "auto";
  /** Draws everything ahead of time. The page has no script, and `readPage` cannot read it. */
  static?: boolean;
  /** The live prompt and tools. Without it they are replayed from the session. */
  system?: SystemState;
  /** Prices what the agent did not, for the header. session-service exports one. */
  estimateCost?(charges: Charge[]): Promise<Cost>;
}
