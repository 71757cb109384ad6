import { tmpdir } from "node:os";
import { join } from "node:path";
import { bucketName } from "@baton/session-store";
import type { OtherCopy, StorageRules } from "../adapter.ts";
import { linkedBlobs } from "../files/linked-files.ts";
import type { Places } from "../places.ts";

/** Thinking with no signature is sent as plain text. OpenAI's "signature" is a JSON item, which signs no text. */
const withoutSignature: StorageRules["withoutSignature"] = ({ thinkingSignature, ...block }) =>
  typeof thinkingSignature === "string" && !thinkingSignature.startsWith("{") ? block : undefined;

/** xcsh and oh-my-pi keep prompts in a database in the agent's folder. */
const promptsIn = (folder: string): OtherCopy => ({
  path: join(folder, "history.db"),
  tables: /^history$/,
  history: { ownerFields: ["session_id", "cwd"] },
});

/** Baton's, xcsh's and oh-my-pi's. */
export const bucketStorage: StorageRules = {
  projectFolder: (cwd, { home }) => bucketName(cwd, { home, tmp: tmpdir() }),
  linkedFiles: linkedBlobs,
  otherCopies: ({ agentDir }) => [promptsIn(agentDir)],
  withoutSignature,
};

/** oh-my-pi writes the title over the first line. */
export const ompStorage = (ompFolders: (places: Places) => string[]): StorageRules => ({
  ...bucketStorage,
  isBookkeeping: ({ type }) => type === "title",
  keepsLength: ({ type }) => type === "title",
  otherCopies: (places) => ompFolders(places).map(promptsIn),
});

export const piBucket = (cwd: string): string => `--${cwd.replace(/^[/\\]/, "").replace(/[/\\:]/g, "-")}--`;

export const piStorage: StorageRules = { projectFolder: piBucket, linkedFiles: linkedBlobs, withoutSignature };
