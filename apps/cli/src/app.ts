import type { CodingSession, Extensions, Models } from "@baton/session-agent";
import type { SessionRuntime } from "@baton/session-runtime";
import type { Host } from "./host.ts";

/** A host with a session running in it. */
export interface App extends Host {
  readonly runtime: SessionRuntime<CodingSession, { models: Models; extensions: Extensions }>;
}
