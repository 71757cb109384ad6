import type { Writable } from "node:stream";

/** One line from the terminal. Undefined after Ctrl+C, Ctrl+D or `signal`. With no `output`, the terminal echoes it. */
export async function readLine({
  prompt = "",
  output,
  signal,
  onHidden,
}: {
  prompt?: string;
  output?: Writable;
  signal?: AbortSignal;
  /** Turns the echo off, and is then called to put the question. */
  onHidden?(): void;
}): Promise<string | undefined> {
  const { createInterface } = await import("node:readline");
  if (process.stdin.readableEnded) return undefined;
  const lines = createInterface({ input: process.stdin, output, signal, ...(onHidden && { terminal: true }) });
  onHidden?.();
  return new Promise((resolve) => {
    lines.once("close", () => resolve(undefined));
    lines.question(prompt, (answer) => {
      resolve(answer);
      lines.close();
    });
  });
}
