/** What a hand-off left out of the model's context. */
export interface Omitted {
  /** Prompts that are gone, with their answers. */
  turns: number;
  /** Calls that are gone, with their results. */
  toolCalls: number;
  /** Messages that are there in part, most often a reply whose tool output is cut. */
  shortened: number;
  images: number;
}

/** Such as "2 turns and 31 tool calls left out, 12 messages shortened". Undefined if nothing was. */
export function describeOmitted({ turns, toolCalls, shortened, images }: Omitted): string | undefined {
  const gone = [...counted(turns, "turn"), ...counted(toolCalls, "tool call"), ...counted(images, "image")];
  const phrases = [
    ...(gone.length > 0 ? [`${gone.join(", ").replace(/, (?!.*,)/, " and ")} left out`] : []),
    ...counted(shortened, "message").map((phrase) => `${phrase} shortened`),
  ];
  return phrases.join(", ") || undefined;
}

const counted = (count: number, noun: string): string[] =>
  count > 0 ? [`${count} ${noun}${count > 1 ? "s" : ""}`] : [];
