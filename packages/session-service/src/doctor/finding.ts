/** One line of what `diagnose` found. It holds no text of any session. */
export interface Finding {
  topic: "Sessions" | "Index" | "Backup" | "Setup";
  text: string;
  isWrong: boolean;
  /** What to do. Each that is wrong has one. */
  remedy?: string;
}

export type Verdict = Omit<Finding, "topic">;

export const fine = (text: string, remedy?: string): Verdict => ({ text, isWrong: false, remedy });
export const wrong = (text: string, remedy: string): Verdict => ({ text, isWrong: true, remedy });
