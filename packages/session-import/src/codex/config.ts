import type { JsonObject } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import { parse } from "smol-toml";
import { fileText } from "../files/settings.ts";
import { objectOf } from "../loose-json.ts";

/** Codex's `config.toml`, whose integers have 64 bits. Empty if it cannot be read. */
export const configAt = (path: string): JsonObject =>
  objectOf(unlessFailing(() => parse(fileText(path) ?? "", { integersAsBigInt: "asNeeded" })));
