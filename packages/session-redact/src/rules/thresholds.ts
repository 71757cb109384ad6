// The limits by which the rules tell a secret from a word. `test/rates.test.ts` shows what a change does.

/** Steps on the scale of `oddness`, where identifiers are near 0.1 and random text is near 0.7. */
export const ODDNESS = {
  /** Below this, a word. */
  word: 0.2,
  /** Enough for a value that a secret's name was given. */
  named: 0.25,
  /** Enough where digits stand for letters. */
  respelled: 0.3,
  /** Enough in a place that often holds a key, such as a webhook's address. */
  placed: 0.33,
  decoded: 0.35,
  withSign: 0.4,
  inGroups: 0.42,
  /** Enough for a word with little beside it. */
  jumbled: 0.45,
  /** The same for one in the form of an identifier, and for one with brackets. */
  identifier: 0.48,
  code: 0.5,
  /** Enough with nothing beside it. */
  random: 0.55,
};

/** The shortest that each kind of value can be, in characters. */
export const SHORTEST = {
  /** A password where a command or a sentence plainly gives one. */
  given: 4,
  madeUp: 6,
  /** One of the random parts of a longer token. */
  part: 8,
  /** A word whose mixed case tells. */
  scrambled: 10,
  credential: 12,
  /** A token with a telling prefix, or a word alone on its line. */
  marked: 14,
  key: 16,
  /** A token with nothing but its look to tell it. */
  bare: 20,
  /** From here on a word is a token and no password. */
  token: 24,
  /** From here on a token need be less odd. */
  longToken: 28,
  /** Up to here, hex is an MD5 or an id. */
  hexId: 32,
  pemLine: 40,
  encodedKey: 60,
};

/** How much of a text is made of something. */
export const SHARE = {
  /** Of words: below this it is random, and for a short one below `scrambled`. Above `identifier` it is a name in code. */
  random: 0.6,
  scrambled: 0.5,
  identifier: 0.55,
  /** Of random parts, in a word that is a key. */
  randomParts: 0.6,
  /** Of steps through an alphabet, above which it is typed by hand. So it is below this share of distinct triples. */
  steps: 0.45,
  triples: 0.6,
};

/** How often the case changes, in a word that is possibly, likely or surely generated. */
export const CASE_CHANGES = { possible: 2, likely: 3, sure: 4 };

/** How much of a long value is looked at. */
export const SAMPLE = 256;
