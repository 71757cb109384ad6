import { createHash } from "node:crypto";

// No file holds anything shaped like a token: a template's `{a32}` becomes 32 seeded letters and digits, and so on.
const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const DIGITS = "0123456789";
const ALPHABETS = {
  a: LOWER + UPPER + DIGITS,
  b: `${LOWER}${UPPER}${DIGITS}+/`,
  w: `${LOWER}${UPPER}${DIGITS}-_`,
  h: `${DIGITS}abcdef`,
  H: `${DIGITS}ABCDEF`,
  l: LOWER + DIGITS,
  U: UPPER + DIGITS,
  T: `${UPPER}234567`,
  L: LOWER + UPPER,
  d: DIGITS,
};
const WORDS = "Maple river Falcon copper Winter tulip Granite otter Nebula saffron Harbor violet".split(" ");

/**
 * Fills a template. Besides the alphabets above, `{u}` is a UUID and `{p}` a password, made up by a person or by a
 * password manager; `«…»` is put into base64. `secrets` are the parts that must not survive.
 */
export function generate(template: string, seed: number) {
  let calls = 0;
  const secrets: string[] = [];
  const bytes = (length) =>
    createHash("shake256", { outputLength: length }).update(`${seed} ${calls++} ${template}`).digest();
  const draw = (alphabet, length) => Array.from(bytes(length), (byte) => alphabet[byte % alphabet.length]).join("");
  const { a, h } = ALPHABETS;
  const word = () => draw(WORDS, 1);
  const respelled = (text) => text.replace(/(?<=.)[aeio]/g, (vowel) => "4310"["aeio".indexOf(vowel)]);
  const passwords = [
    () => `${word()}${word()}${draw(DIGITS, 2)}`,
    () => `${word()}-${word()}-${draw(DIGITS, 4)}!`,
    () => `${draw(a, 5)}${draw(DIGITS, 1)}${draw("!#%^*_", 1)}${draw(a, 6)}`,
    () => `${draw(a, 9)}${draw(DIGITS, 1)}${draw(a, 4)}`,
    () => `${respelled(word())}${draw("!@&-_", 1)}${respelled(word())}${draw(DIGITS, 1)}`,
    () => `${draw(LOWER, 1)}${draw(ALPHABETS.l, 8)}${draw(DIGITS, 1)}${draw(LOWER, 2)}`,
  ];
  function fill(kind, length) {
    if (kind === "p") return passwords[seed % passwords.length]();
    if (kind === "u") return `${draw(h, 8)}-${draw(h, 4)}-4${draw(h, 3)}-a${draw(h, 3)}-${draw(h, 12)}`;
    return draw(ALPHABETS[kind], Number(length));
  }
  const text = template
    .replace(/\{([a-zA-Z])(\d*)\}/g, (_, kind, length) => {
      const part = fill(kind, length);
      if (kind === "p" || (part.length >= 16 && kind !== "d")) secrets.push(part);
      return part;
    })
    .replace(/«(.*?)»/gs, (_, plain) => secrets[secrets.push(Buffer.from(plain).toString("base64")) - 1]);
  // A key made only of short groups is a secret as a whole.
  return { text, secrets: secrets.length > 0 ? secrets : [text] };
}

const TELLING_LENGTH = 8;

/** The templates that leaked, once for each seed where any 8 characters in a row of a secret were left. */
export function leaks(templates: string[], seeds: number, mask: (text: string) => string): string[] {
  return templates.flatMap((template) =>
    Array.from({ length: seeds }, (_, seed) => generate(template, seed))
      .filter(({ text, secrets }) => {
        const left = mask(text);
        return secrets.some((secret) =>
          Array.from(secret.slice(TELLING_LENGTH - 1), (_, at) => secret.slice(at, at + TELLING_LENGTH)).some((piece) =>
            left.includes(piece),
          ),
        );
      })
      .map(() => template),
  );
}

/** A table of `name template` lines. */
export const shapes = (table: string): string[] =>
  table
    .trim()
    .split("\n")
    .map((line) => line.trim().replace(/^\S+ +/, ""));

/** Texts with a blank line between them. */
export const places = (texts: string): string[] =>
  texts.trim().replaceAll("⇥", "\t").replaceAll("´", "`").split("\n\n");
