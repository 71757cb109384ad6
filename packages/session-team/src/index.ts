export { SessionTeamError, type SessionTeamErrorCode } from "./errors.ts";
export { dropCopies, type Fetched, type FetchOptions, fetchCopies, fetchedCopies, lastFetch } from "./fetch.ts";
export { MOST_SESSION_BYTES } from "./local-copy.ts";
export { type Membership, membershipsIn, newFolder, saveMembership, teamRemote } from "./membership.ts";
export {
  type Copy,
  type CopyKey,
  changeCopy,
  digestOf,
  ownCopies,
  type PushedCopy,
  pushCopies,
  removeCopies,
} from "./own-copies.ts";
export { initSpace, MOST_STORED_BYTES, PLAIN_WORD } from "./schema.ts";
export { TeamSource } from "./team-source.ts";
export { type Access, shownUrl } from "./transaction.ts";
