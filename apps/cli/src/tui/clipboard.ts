import { CliError } from "../errors.ts";

const LARGEST_COPY = 64 << 20;
/** As base64 this is just under what tmux passes on. A longer sequence is dropped without a word. */
const LARGEST_OSC52 = 750_000;
const WAY_OUT = "Write it to a file with /export session.txt";

/** Puts text on the clipboard of the machine that the user sits at, and says how. */
export async function copyToClipboard(pieces: Iterable<string>, write: (sequence: string) => void): Promise<string> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length > LARGEST_COPY) throw new CliError(`The session is too large for a clipboard. ${WAY_OUT}`);
  }
  if (!process.env.SSH_CONNECTION && (await systemCopy(text))) return "Session copied to clipboard";
  const bytes = Buffer.from(text);
  if (bytes.length > LARGEST_OSC52) {
    throw new CliError(`There is no system clipboard, and the session is too large for the terminal's. ${WAY_OUT}`);
  }
  write(`\x1b]52;c;${bytes.toString("base64")}\x07`);
  return "Session copied to clipboard through the terminal (OSC 52).\nIf yours ignores that, use /export session.txt";
}

async function systemCopy(text: string): Promise<boolean> {
  const { writeText } = await import("tinyclip");
  return writeText(text).then(
    () => true,
    () => false,
  );
}
