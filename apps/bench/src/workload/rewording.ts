import type { Writer } from "./writer.ts";

const WORD = /[A-Z]?[a-z]{5,}|\b[\da-f]{7,}\b|\d{2,}/g;
/** One word in so many is replaced in all of a project's sessions, and as many again in each session. */
const REPLACED_ONE_IN = 8;
const SYLLABLES = [..."tnsrldcmpgbvk"].flatMap((consonant) => [..."eaiou"].map((vowel) => consonant + vowel));

/**
 * Gives a text the words of one project and one session, and fresh numbers and hashes. Without it a store made from a
 * small corpus would have a small vocabulary, and an index of it would be too small and too quick.
 */
export function reworder(writer: Writer, project: number, session: number): (text: string) => string {
  const reworded = new Map<string, string>();
  const reword = (word: string): string => {
    const lower = word.toLowerCase();
    const seed = [hash(lower, project), hash(lower, ~session)].find((value) => value % REPLACED_ONE_IN === 0);
    if (seed === undefined) return word;
    const coined = [3, 10, 17].map((shift) => SYLLABLES[(seed >>> shift) % SYLLABLES.length]).join("");
    return word === lower ? coined : coined.charAt(0).toUpperCase() + coined.slice(1);
  };
  return (text) =>
    text.replace(WORD, (word) => {
      if (/^\d+$/.test(word)) return String(writer.below(10 ** Math.min(word.length, 6)));
      if (!reworded.has(word)) reworded.set(word, /\d/.test(word) ? writer.hex(word.length) : reword(word));
      return reworded.get(word) as string;
    });
}

function hash(word: string, seed: number): number {
  let value = Math.imul(seed + 1, 0x9e3779b1);
  for (let at = 0; at < word.length; at++) value = Math.imul(value ^ word.charCodeAt(at), 0x01000193);
  return Math.imul(value ^ (value >>> 15), 0x85ebca6b) >>> 7;
}
