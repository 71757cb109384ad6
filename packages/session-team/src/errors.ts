export type SessionTeamErrorCode =
  | "invalid-location"
  | "database"
  | "no-space"
  | "not-a-member"
  | "not-an-administrator"
  | "newer-schema"
  | "older-schema"
  | "bad-membership";

export class SessionTeamError extends Error {
  override readonly name = "SessionTeamError";
  readonly code: SessionTeamErrorCode;

  constructor(code: SessionTeamErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
