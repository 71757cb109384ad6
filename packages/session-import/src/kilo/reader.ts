import type { JsonObject } from "@baton/session-format";
import { objectOf, objectsOf } from "../loose-json.ts";
import { readerOf } from "../opencode/reader.ts";
import { isBefore } from "../opencode/usage.ts";
import { isMigrated, migratedBodies } from "./migrated.ts";

export const readKilo = readerOf({
  // Kilo's numbers start at 1.0 again, long after opencode took cache reads out of the input.
  release: (version) => (isBefore(version, "7.1.0") ? "1.2.0" : version),
  bodies: (message, usual) => (isMigrated(message) ? migratedBodies(message, usual) : usual(ownPart(message))),
});

/** Such as "Initializing snapshot…", which Kilo shows as a reply's text and sends to no model. */
const isProgress = ({ metadata }: JsonObject): boolean => objectOf(metadata)["kilocode.lifecycle"] === "transient";

/** Kilo adds a subagent's cost to the reply that started it. The end of the request has the reply's own. */
function ownPart(message: JsonObject): JsonObject {
  const parts = objectsOf(message.parts).filter((part) => !isProgress(part));
  if (!parts.some(({ tool }) => tool === "task")) return { ...message, parts };
  const cost = parts.find(({ type }) => type === "step-finish")?.cost;
  return { ...message, info: { ...objectOf(message.info), cost }, parts };
}
