export type SessionCatalogErrorCode = "limit" | "no-zstd" | "damaged-archive" | "no-sqlite" | "damaged-relinks";

export class SessionCatalogError extends Error {
  override readonly name = "SessionCatalogError";
  readonly code: SessionCatalogErrorCode;

  constructor(code: SessionCatalogErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
