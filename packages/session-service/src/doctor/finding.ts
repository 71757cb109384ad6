/** One line of what `diagnose` found. It holds no text of any session. */
export interface Finding {
  topic: "Sessions" | "Index" | "Backup" | "Setup";
  text: string;
  isWrong: boolean;
  /** What to do. Each that is wrong has one. */
  remedy?: string;
}

export type Topic = Omit<Finding, "topic">[];

export const fine = (text: string, remedy?: string): Topic[0] => ({ text, isWrong: false, remedy });
export const wrong = (text: string, remedy: string): Topic[0] => ({ text, isWrong: true, remedy });
