const AGENT_NAMES: Record<string, string> = {
  baton: "Baton",
  "claude-code": "Claude Code",
  codex: "Codex",
  omp: "oh-my-pi",
  gemini: "Gemini CLI",
  copilot: "Copilot CLI",
};

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const currency = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

export const agentName = (agent: string): string => (Object.hasOwn(AGENT_NAMES, agent) && AGENT_NAMES[agent]) || agent;

export const counted = (count: number, one: string): string =>
  `${count.toLocaleString("en")} ${one}${count === 1 ? "" : "s"}`;

export const shortNumber = (count: number): string => compact.format(count);

export const dollars = (cost: number): string => (cost > 0 && cost < 0.005 ? "<$0.01" : currency.format(cost));

export const folderName = (path: string): string => path.split(/[/\\]/).findLast(Boolean) ?? (path || "Unknown folder");

/** `path` without `folder` before it, if it lies there. */
export const inside = (folder: string, path: string, prefix = ""): string =>
  folder && /^[/\\]/.test(path.slice(folder.length)) && path.startsWith(folder)
    ? prefix + path.slice(folder.length + 1)
    : path;

/** As exact as is useful: the time today, else the day, and the year if it is another. */
export function when(time: string): string {
  const [date, now] = [new Date(time), new Date()];
  if (date.toDateString() === now.toDateString()) return date.toLocaleTimeString(undefined, { timeStyle: "short" });
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}
