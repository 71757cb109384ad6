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

/** Two hashes for each run that was seen. It is emptied when half full, which only lets a run come twice. */
const seen = new Int32Array(2 << 13);

/**
 * Each run of letters and digits once, which is a fifth of a tool's output. This loop sees every character of every
 * session, and so makes no string of a run that it has seen.
 */
export function distinctRuns(text: string): string[] {
  const runs: string[] = [];
  const table = classes;
  for (let at = 0, start = 0, one = 0, other = 0, room = 0; at <= text.length; at++) {
    const unit = at < text.length ? text.charCodeAt(at) : 32;
    const known = table[unit];
    if (known === INSIDE || (known === UNKNOWN && !isBetweenWords(unit))) {
      one = Math.imul(one ^ unit, 0x01000193) + 1;
      other = Math.imul((other + unit) ^ (other >>> 15), 0x9e3779b1);
      continue;
    }
    if (at > start) {
      if (room === 0) room = seen.fill(0).length / 4;
      one |= 1;
      let slot = (other >>> 19) << 1;
      while (seen[slot] !== 0 && (seen[slot] !== one || seen[slot + 1] !== other)) slot = (slot + 2) % seen.length;
      if (seen[slot] === 0) {
        seen[slot] = one;
        seen[slot + 1] = other;
        runs.push(text.slice(start, at));
        room--;
      }
    }
    start = at + 1;
    one = other = 0;
  }
  return runs;
}
