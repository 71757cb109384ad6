import type { Measured, Outcome } from "./measure.ts";

export const TABLE_HEAD = "| Work | Baton | Compared | Target |\n|---|---|---|---|";

export interface Line {
  text: string;
  isMet: boolean;
}

export function line(work: string, baton: string, compared = "", target = "", isMet = true): Line {
  return {
    text: `| ${work} | ${baton} | ${compared} | ${target && `${target}: ${isMet ? "met" : "MISSED"}`} |`,
    isMet,
  };
}

export function cell({ seconds, megabytes, bytes }: Measured): string {
  const parts = [megabytes && `${Math.round(megabytes)} MB`, bytes && `${(bytes / 1e6).toFixed(2)} MB page`];
  return [`${seconds.toFixed(2)} s`, ...parts.filter(Boolean)].join(", ");
}

export function lineBesidePi({ work, target, baton, pi }: Outcome): Line {
  const times = pi.seconds / baton.seconds;
  const { timesFaster = 0, megabytes, sizeShare } = target ?? {};
  const demands = [
    timesFaster && `${timesFaster}×`,
    megabytes && `under ${megabytes} MB`,
    sizeShare && `page at most ${sizeShare * 100}%`,
  ];
  const isSmall =
    (baton.megabytes ?? 0) < (megabytes ?? Infinity) && (baton.bytes ?? 0) / (pi.bytes ?? 1) <= (sizeShare ?? Infinity);
  return line(
    work,
    cell(baton),
    `${times.toFixed(1)}× pi (${cell(pi)})`,
    demands.filter(Boolean).join(", "),
    times >= timesFaster && isSmall,
  );
}
