/** An entry id that depends only on `seed` and `ordinal`. For one seed, different ordinals never give the same id. */
export function derivedId(seed: string, ordinal = 0): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < seed.length; at++) hash = Math.imul(hash ^ seed.charCodeAt(at), 0x01000193);
  // Each step below maps 32 bits one to one, which is what keeps the ids of a seed apart.
  let mixed = Math.imul(hash + ordinal, 0x9e3779b1);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return ((mixed ^ (mixed >>> 13)) >>> 0).toString(16).padStart(8, "0");
}
