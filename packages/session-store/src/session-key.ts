/** A session is its agent and id, wherever it lies. */
export interface SessionKey {
  readonly agent: string;
  readonly id: string;
  /** Where it is now, in a form that only its source reads. For a file, its path. */
  readonly locator?: string;
}
