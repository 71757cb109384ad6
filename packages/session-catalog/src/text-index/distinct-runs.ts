const [UNKNOWN, INSIDE, BETWEEN] = [0, 1, 2];
const classes = new Uint8Array(0x10000);

/** Whether a UTF-16 unit can be no part of a word, in any Unicode form. */
export function isBetweenWords(unit: number): boolean {
  if (classes[unit] === UNKNOWN) {
    const isInside = /[\p{L}\p{N}\p{M}\p{Surrogate}]/u.test(String.fromCharCode(unit).normalize("NFKC"));
    classes[unit] = isInside ? INSIDE : BETWEEN;
  }
  return classes[unit] === BETWEEN;
}

const SLOT_BITS = 14;
/** Two hashes for each run that was seen. It is emptied when half full, which only lets a run come twice. */
const seen = new Int32Array(2 << SLOT_BITS);
const [TAB, ARROW] = [0x09, 0x2192];

/**
 * Each run of letters and digits once, which is a fifth of a tool's output. Of a text that `isFile`, the numbers before its
 * lines are left out, or every long file would have a 409. This loop sees every character of every session, and so makes
 * no string of a run that it has seen.
 */
export function distinctRuns(text: string, isFile = false): string[] {
  const runs: string[] = [];
  const [table, hashes, { length }] = [classes, seen, text];
  for (let at = 0, room = 0, nextLine = -1; at < length; at++) {
    const start = at;
    let one = 1;
    let other = 0;
    let unit = 0;
    for (; at < length; at++) {
      unit = text.charCodeAt(at);
      if (table[unit] !== INSIDE && (table[unit] === BETWEEN || isBetweenWords(unit))) break;
      one = Math.imul(one ^ unit, 0x01000193);
      other = Math.imul(other + unit, 0x9e3779b1);
    }
    if (at === start) continue;
    if (isFile && (unit === TAB || unit === ARROW) && text.charCodeAt(start) <= 0x39) {
      const [expected, number] = [nextLine, Number(text.slice(start, at))];
      nextLine = number + 1;
      if (number === expected) continue;
    }
    if (room === 0) room = hashes.fill(0).length / 4;
    one ||= 1;
    let slot = (other >>> (32 - SLOT_BITS)) << 1;
    while (hashes[slot] !== 0 && (hashes[slot] !== one || hashes[slot + 1] !== other))
      slot = (slot + 2) & (hashes.length - 1);
    if (hashes[slot] !== 0) continue;
    hashes[slot] = one;
    hashes[slot + 1] = other;
    runs.push(text.slice(start, at));
    room--;
  }
  return runs;
}
