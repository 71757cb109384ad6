/**
 * Gives rising times, a millisecond apart, of which the first `count` are in the past. Agents order by time, and
 * Claude Code clears the tool output of a history that looks old, so a copy does not keep the source's times.
 */
export function recentTimes(count: number): () => Date {
  let time = Date.now() - count;
  return () => new Date(time++);
}
