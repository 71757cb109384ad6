import { isAbsolute } from "node:path";
import type { Group } from "../group-sessions.ts";
import type { Projects } from "./projects.ts";

const plain = (name: string): string => name.replaceAll("\\", "/").replace(/\/+$/, "").normalize().toLowerCase();

/** The sessions of the project that lists under `text`; else of all whose names end so; else of that folder's. */
export function listedSo(groups: Group[], text: string, projects: Projects): Group[] {
  const names = [...new Set(groups.map(({ row }) => row.project))];
  const end = isAbsolute(text) ? undefined : `/${plain(text)}`;
  const exact = names.filter((name) => name === text);
  const fitting = exact.length > 0 ? exact : names.filter((name) => end && `/${plain(name)}`.endsWith(end));
  const wanted = new Set(fitting.length > 0 || end ? fitting : [projects.named(text)]);
  return groups.filter(({ row }) => wanted.has(row.project));
}
