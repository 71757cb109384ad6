import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { printable } from "@baton/session-format";
import { writeDocument } from "./stdout.ts";

/** How a shell says that it found no such program. */
const NOT_FOUND = 127;

/**
 * Shows lines that are already safe and styled: in a terminal through the user's pager, and otherwise plain. `less`
 * opens at the first line that matches `opening`. The lines are drawn only as fast as they are read.
 */
export async function page(draw: () => Iterable<string>, opening?: RegExp): Promise<void> {
  function* text(style = (line: string): string => line): Generator<string> {
    for (const line of draw()) yield `${style(line)}\n`;
  }
  if (!process.stdout.isTTY) return writeDocument(text(printable));
  const { PAGER = process.platform === "win32" ? "" : "less", LESS = "FX" } = process.env;
  if (PAGER) {
    const line = opening ? [...draw()].findIndex((one) => opening.test(one)) : 0;
    const jump = line > process.stdout.rows / 2 ? ` +${line - 2}g` : "";
    const { execa } = await import("execa");
    // The pager has the terminal, and Ctrl+C is meant for it.
    process.removeAllListeners("SIGINT").on("SIGINT", () => {});
    const { exitCode, cause } = await execa(PAGER, {
      shell: true,
      env: { LESS: `-R ${LESS}${jump}` },
      stdio: [text(), "inherit", "ignore"],
      reject: false,
    });
    if (cause) throw cause;
    if (exitCode !== NOT_FOUND) return;
  }
  await pipeline(Readable.from(text()), process.stdout, { end: false });
}
