const SHORTEST_MISTYPED = 4;
/** From this length on, a word can have two slips and still be told. */
const LONG = 8;
const MOST_GUESSES = 12;
const LONGEST_WORD = 40;

/**
 * The words that may have been meant by one that is half typed or mistyped, the likeliest first. `vocabulary` gives the
 * words that start so. Most slips spare the first letter, and only a word that `isUnknown` is worth a look at the rest.
 */
export function guessesFor(typed: string, vocabulary: (start: string) => string[], isUnknown: boolean): string[] {
  if (typed.length > LONGEST_WORD) return [];
  if (typed.length < SHORTEST_MISTYPED) return nearest(typed, vocabulary(typed), 0);
  const likely = nearest(typed, vocabulary([...typed][0] as string), 1);
  return likely.length > 0 || !isUnknown ? likely : nearest(typed, vocabulary(""), typed.length < LONG ? 1 : 2);
}

function nearest(typed: string, vocabulary: string[], slips: number): string[] {
  const guesses: [word: string, doubt: number][] = [];
  for (const word of vocabulary) {
    if (word === typed) continue;
    const at = word.indexOf(typed);
    const more = word.length - typed.length;
    if (at !== -1) guesses.push([word, (at === 0 ? 1 : 1.5) + more / 100]);
    else if (Math.abs(more) <= slips) {
      const doubt = distance(typed, word, slips);
      if (doubt <= slips) guesses.push([word, doubt]);
    }
  }
  guesses.sort((a, b) => a[1] - b[1]);
  const least = Math.floor(guesses[0]?.[1] ?? 0);
  return guesses.flatMap(([word, doubt]) => (doubt < least + 1 ? word : [])).slice(0, MOST_GUESSES);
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
