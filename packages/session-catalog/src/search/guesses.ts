const SHORTEST_MISTYPED = 4;
/** From this length on, a word can have two slips and still be told. */
const LONG = 8;
const MOST = { tried: 60, taken: 12 };
const LONGEST_WORD = 40;

export interface Vocabulary {
  startingWith(start: string): string[];
  /** Whether the sessions that are searched have one of those. */
  has(word: string): boolean;
}

/**
 * The words that may have been meant by one that is mistyped, or with `completes` half typed, the likeliest first. Most
 * slips spare the first letter, and only a word that `isUnknown` is worth a look at the rest.
 */
export function guessesFor(
  typed: string,
  vocabulary: Vocabulary,
  { isUnknown, completes }: { isUnknown: boolean; completes: boolean },
): string[] {
  function nearest(start: string, slips: number): string[] {
    const guesses: [word: string, doubt: number][] = [];
    for (const word of vocabulary.startingWith(start)) {
      const at = completes ? word.indexOf(typed) : -1;
      const more = word.length - typed.length;
      if (at !== -1) guesses.push([word, (at === 0 ? 1 : 1.5) + more / 100]);
      else if (Math.abs(more) <= slips) {
        const doubt = distance(typed, word, slips);
        if (doubt <= slips) guesses.push([word, doubt]);
      }
    }
    const taken: string[] = [];
    let tooDoubtful = Infinity;
    for (const [word, doubt] of guesses.sort((a, b) => a[1] - b[1]).slice(0, MOST.tried)) {
      if (doubt >= tooDoubtful || taken.length === MOST.taken) break;
      if (word === typed || !vocabulary.has(word)) continue;
      taken.push(word);
      tooDoubtful = Math.floor(doubt) + 1;
    }
    return taken;
  }
  if (typed.length > LONGEST_WORD || !/^\p{L}{3,}$/u.test(typed)) return [];
  if (typed.length < SHORTEST_MISTYPED) return nearest(typed, 0);
  const likely = nearest([...typed][0] as string, 1);
  return likely.length > 0 || !isUnknown ? likely : nearest("", typed.length < LONG ? 1 : 2);
}

/** How many letters must be added, dropped, changed or swapped to make one word the other; above `most`, `most + 1`. */
function distance(a: string, b: string, most: number, i = 0, j = 0): number {
  for (; i < a.length && a[i] === b[j]; i++) j++;
  if (i === a.length || j === b.length) return Math.min(a.length - i + b.length - j, most + 1);
  if (most === 0) return 1;
  const after = (di: number, dj: number): number => distance(a, b, most - 1, i + di, j + dj);
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j] ? after(2, 2) : most;
  return 1 + Math.min(after(1, 1), after(1, 0), after(0, 1), swapped);
}
