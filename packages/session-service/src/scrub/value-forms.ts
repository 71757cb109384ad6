import { unlessFailing } from "@baton/session-store";

const SHORTEST_DISTINCT = 8;
/** From this length on, any value is distinct, and so is as much of its start where a title has cut it off. */
export const LONG = 20;

/** Whether a value could hardly stand in a text by chance. */
export function isDistinct(value: string): boolean {
  if (value.length >= LONG) return true;
  const isWordLike = /^(?:[A-Z]?[a-z]{2,}|[A-Z]{2,}|[-_./ ])*$/.test(value);
  return value.length >= SHORTEST_DISTINCT && !isWordLike && /[^\d\-_./: ]/.test(value);
}

/** The value, how it reads inside or outside a URL or outside a JSON string, and its base64. */
export function spellingsOf(value: string): string[] {
  if (!isDistinct(value)) return value ? [value] : [];
  const converters = [encodeURIComponent, decodeURIComponent, (text: string): string => JSON.parse(`"${text}"`)];
  const converted = converters.flatMap((convert) => unlessFailing(() => convert(value)) ?? []);
  const encoded = [value, `${value}\n`].map((text) => Buffer.from(text).toString("base64"));
  return [value, ...converted.filter(isDistinct), ...encoded];
}

/** Where the value that starts here ends: whole, or cut off as in a title. */
export function endOf(value: string, text: string, start: number): number | undefined {
  let length = 0;
  while (length < value.length && value[length] === text[start + length]) length++;
  const end = start + length;
  const isCut = length >= LONG && /^(?:$|\.\.\.|\xe2\x80\xa6)/.test(text.slice(end, end + 3));
  return length === value.length || isCut ? end : undefined;
}
