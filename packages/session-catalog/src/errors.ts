export type SessionCatalogErrorCode =
  "limit" | "no-sqlite" | "damaged-relinks" | "ambiguous-project" | "damaged-marks" | "index-out-of-reach";

export class SessionCatalogError extends Error {
  override readonly name = "SessionCatalogError";
  readonly code: SessionCatalogErrorCode;

  constructor(code: SessionCatalogErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
