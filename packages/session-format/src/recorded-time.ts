/** NaN if it is unreadable, or the start of 1970, which stands in where an agent recorded no time. */
export const recordedTime = (timestamp: string): number => Date.parse(timestamp) || Number.NaN;
