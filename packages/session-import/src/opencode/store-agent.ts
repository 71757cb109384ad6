import type { Row } from "../files/database-layout.ts";
import type { TranscriptAgent } from "../files/transcript-agent.ts";
import type { Product } from "./places.ts";

/** An agent that keeps its sessions as opencode does. */
export interface StoreAgent extends Omit<TranscriptAgent, "folders"> {
  product: Product;
  /** Where a backup's copies lie, as the start of their names. */
  exportFolder: string;
  rowAt(locator: string): Row | undefined;
}
