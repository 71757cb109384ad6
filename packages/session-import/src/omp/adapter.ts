import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { statOf, unlessFailing } from "@baton/session-store";
import type { Places } from "../adapter.ts";
import { stemOf } from "../files/file-system.ts";
import { agentFolderOf, folderFromEnv } from "../files/session-files.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";

export const omp = transcriptAdapter({
  name: "omp",
  label: "oh-my-pi",
  variables: ["PI_CODING_AGENT_DIR", "PI_CONFIG_DIR", "OMP_PROFILE", "PI_PROFILE", "XDG_DATA_HOME"],
  version: 2,
  reader: async () => (await import("./reader.ts")).readOmp,
  storage: async () => (await import("../native/storage.ts")).bucketStorage,
  writer: async () => (await import("./writer.ts")).ompWriter(ompFolders),

  folders: (places) =>
    ompFolders(places).flatMap((folder) => [
      { path: join(folder, "sessions"), name: "sessions", depth: 2 },
      { path: join(folder, "archive", "sessions"), name: "archive/sessions", depth: 3 },
    ]),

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

function ompFolders(places: Places): string[] {
  const { home, env = {} } = places;
  const profile = env.OMP_PROFILE || env.PI_PROFILE;
  const inProfile = profile && profile !== "default" ? ["profiles", profile] : [];
  const root = resolve(home, folderFromEnv(places, "PI_CONFIG_DIR") ?? ".omp");
  const moved = inProfile.length === 0 ? folderFromEnv(places, "PI_CODING_AGENT_DIR") : undefined;
  const dataHome = folderFromEnv(places, "XDG_DATA_HOME");
  return [moved ?? join(root, ...inProfile, "agent"), ...(dataHome ? [join(dataHome, "omp", ...inProfile)] : [])];
}
