const two = (number: number): string => String(number).padStart(2, "0");

export const localDay = (time: Date): string =>
  [time.getFullYear(), time.getMonth() + 1, time.getDate()].map(two).join("-");

export const localMoment = (time: Date): string =>
  `${localDay(time)} ${two(time.getHours())}:${two(time.getMinutes())}`;
