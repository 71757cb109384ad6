/** The list with `items` at its end. Pushing onto a short list reserves room for 16 more, which adds up in a large file. */
export function appended<Item>(list: Item[], items: Item[]): Item[] {
  if (list.length < 16) return list.concat(items);
  for (const item of items) list.push(item);
  return list;
}
