import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { printable } from "@baton/session-format";
import { writeDocument } from "./stdout.ts";

/** How a shell says that it found no such program. */
const NOT_FOUND = 127;

export interface PageOptions {
  /** `less` opens at the first line that matches. */
  opening?: RegExp;
  /** `less` takes a screen of its own and waits there, however short the text. */
  stays?: boolean;
}

/**
 * Shows lines that are already safe and styled: in a terminal through the user's pager, and otherwise plain. The lines
 * are drawn only as fast as they are read. True if `less` showed them, whose ways are known.
 */
export async function page(draw: () => Iterable<string>, { opening, stays }: PageOptions = {}): Promise<boolean> {
  function* text(style = (line: string): string => line): Generator<string> {
    for (const line of draw()) yield `${style(line)}\n`;
  }
  const { PAGER = process.platform === "win32" ? "" : "less", LESS = "FX" } = process.env;
  if (!process.stdout.isTTY) {
    await writeDocument(text(printable));
    return false;
  }
  if (PAGER) {
    const line = opening ? [...draw()].findIndex((one) => opening.test(one)) : 0;
    const jump = line > process.stdout.rows / 2 ? ` +${line - 2}g` : "";
    const { execa } = await import("execa");
    // The pager has the terminal, and Ctrl+C is meant for it.
    const ignore = (): void => {};
    process.on("SIGINT", ignore);
    const { exitCode, cause } = await execa(PAGER, {
      shell: true,
      env: { LESS: `-R ${LESS}${stays ? " -+F -+X" : ""}${jump}` },
      stdio: [text(), "inherit", "ignore"],
      reject: false,
    }).finally(() => process.off("SIGINT", ignore));
    if (cause) throw cause;
    if (exitCode !== NOT_FOUND) return /^(\S*\/)?less$/.test(PAGER);
  }
  await pipeline(Readable.from(text()), process.stdout, { end: false });
  return false;
}
