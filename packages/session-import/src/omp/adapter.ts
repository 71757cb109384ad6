import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { statOf, unlessFailing } from "@baton/session-store";
import type { SessionFolder } from "../adapter.ts";
import { stemOf } from "../files/file-system.ts";
import { agentFolderOf } from "../files/session-files.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";
import { reportUnlessAbsent } from "../files/walk.ts";
import { folderFromEnv, type Places } from "../places.ts";
import type { SourceProblem } from "../problem.ts";
import { resume } from "./resume.ts";

export const omp = transcriptAdapter({
  name: "omp",
  label: "oh-my-pi",
  variables: ["PI_CODING_AGENT_DIR", "PI_CONFIG_DIR", "OMP_PROFILE", "PI_PROFILE", "XDG_DATA_HOME"],
  version: 3,
  reader: async () => (await import("./reader.ts")).readOmp,
  storage: async () => (await import("../native/storage.ts")).ompStorage(ompFolders),
  resume,
  writer: async () => (await import("./writer.ts")).ompWriter(ompFolders),

  folders: (places, onProblem) => [
    ...ompFolders(places).flatMap((folder) => sessionFolders(folder)),
    // A profile is mostly chosen by a flag, which Baton does not see.
    ...profilesOf(places, onProblem).flatMap((name) =>
      sessionFolders(join(ompRoot(places), "profiles", name, "agent"), `profiles/${name}/`),
    ),
  ],

  confirms: (path, { id }) => stemOf(path).includes(id),

  detect: (fields) => fields.get("type") === "title" && fields.has("title") && (fields.has("v") || fields.has("pad")),

  related: (path, options, sideFiles) => ({
    subagents: () => sideFiles.subagents(sideFiles.amongArtifacts(path)),
    blob(hash) {
      const home = agentFolderOf(path);
      const folders = [home && join(home, "blobs"), options.blobsDir].filter((folder) => folder !== undefined);
      const file = folders.map((folder) => join(folder, hash)).find((file) => statOf(file)?.isFile());
      return file && unlessFailing(() => readFileSync(file, "base64"));
    },
  }),
});

const sessionFolders = (folder: string, prefix = ""): SessionFolder[] => [
  { path: join(folder, "sessions"), name: `${prefix}sessions`, depth: 2 },
  { path: join(folder, "archive", "sessions"), name: `${prefix}archive/sessions`, depth: 3 },
];

const ompRoot = (places: Places): string => resolve(places.home, folderFromEnv(places, "PI_CONFIG_DIR") ?? ".omp");

function profilesOf(places: Places, onProblem?: (problem: SourceProblem) => void): string[] {
  const folder = join(ompRoot(places), "profiles");
  try {
    return readdirSync(folder).filter((name) => !name.startsWith("."));
  } catch (error) {
    reportUnlessAbsent(folder, error, onProblem);
    return [];
  }
}

function ompFolders(places: Places): string[] {
  const { env = {} } = places;
  const profile = env.OMP_PROFILE || env.PI_PROFILE;
  const inProfile = profile && profile !== "default" ? ["profiles", profile] : [];
  const moved = inProfile.length === 0 ? folderFromEnv(places, "PI_CODING_AGENT_DIR") : undefined;
  const dataHome = folderFromEnv(places, "XDG_DATA_HOME");
  return [
    moved ?? join(ompRoot(places), ...inProfile, "agent"),
    ...(dataHome ? [join(dataHome, "omp", ...inProfile)] : []),
  ];
}
