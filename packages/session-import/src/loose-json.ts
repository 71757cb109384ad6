import { isJsonObject, type JsonObject } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";

// Other agents' records change from version to version, so any field may be absent or of another type.

export const objectOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});

export const objectsOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isJsonObject) : []);

/** Undefined for an empty string too. */
export const textOf = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export function countOf(value: unknown): number {
  const count = typeof value === "string" ? Number(value) : value;
  return typeof count === "number" && Number.isFinite(count) ? count : 0;
}

export const timeOf = (value: unknown): string | undefined =>
  typeof value === "string" && !Number.isNaN(Date.parse(value)) ? value : undefined;

export const NO_TIME = new Date(0).toISOString();

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The object that a text holds as JSON. Empty for anything else. */
export const jsonIn = (text: unknown): JsonObject =>
  objectOf(textOf(text) && unlessFailing(() => JSON.parse(`${text}`)));
