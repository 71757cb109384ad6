import { tmpdir } from "node:os";
import { bucketName } from "@baton/session-store";
import type { StorageRules } from "../adapter.ts";
import { linkedBlobs } from "../files/linked-files.ts";

/** Baton's, xcsh's and oh-my-pi's. */
export const bucketStorage: StorageRules = {
  projectFolder: (cwd, { home }) => bucketName(cwd, { home, tmp: tmpdir() }),
  linkedFiles: linkedBlobs,
};

/** oh-my-pi writes the title over the first line. */
export const ompStorage: StorageRules = { ...bucketStorage, isBookkeeping: ({ type }) => type === "title" };

export const piBucket = (cwd: string): string => `--${cwd.replace(/^[/\\]/, "").replace(/[/\\:]/g, "-")}--`;

export const piStorage: StorageRules = { projectFolder: piBucket, linkedFiles: linkedBlobs };
