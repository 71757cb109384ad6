import type { Measured, Outcome } from "./measure.ts";

export const TABLE_HEAD = "| Work | pi | Baton | Times faster | Target |\n|---|---|---|---|---|";

export function meetsTarget({ target, baton, pi }: Outcome): boolean {
  if (!target) return true;
  const { timesFaster, megabytes = Infinity, sizeShare = Infinity } = target;
  const share = (baton.bytes ?? 0) / (pi.bytes ?? 1);
  return pi.seconds / baton.seconds >= timesFaster && (baton.megabytes ?? 0) < megabytes && share <= sizeShare;
}

export function tableRow(outcome: Outcome): string {
  const { work, target, baton, pi } = outcome;
  const demands = [
    `${target?.timesFaster}×`,
    target?.megabytes && `under ${target.megabytes} MB`,
    target?.sizeShare && `page at most ${target.sizeShare * 100}%`,
  ];
  const verdict = target ? `${demands.filter(Boolean).join(", ")}: ${meetsTarget(outcome) ? "met" : "MISSED"}` : "";
  return `| ${[work, cell(pi), cell(baton), (pi.seconds / baton.seconds).toFixed(1), verdict].join(" | ")} |`;
}

function cell({ seconds, megabytes, bytes }: Measured): string {
  const parts = [megabytes && `${Math.round(megabytes)} MB`, bytes && `${(bytes / 1e6).toFixed(2)} MB page`];
  return [`${seconds.toFixed(2)} s`, ...parts.filter(Boolean)].join(", ");
}
