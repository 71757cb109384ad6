import { randomBytes } from "node:crypto";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../errors.ts";

export const MAX_OUTPUT_BYTES = 50 * 1024;
export const MAX_OUTPUT_LINES = 2000;

export interface Captured {
  /** All of the output, or its end. */
  text: string;
  truncated: boolean;
  fullOutputPath?: string;
  /** Why cut output could not be kept whole. */
  saveError?: string;
}

/** Holds the end of a stream of output in memory, and all of it in an artifact once it is too long for the model. */
export class CapturedOutput {
  readonly #path: string | undefined;
  #tail = "";
  #truncated = false;
  #file: number | undefined;
  #saveError: string | undefined;

  constructor(artifactsDir: string | undefined, toolName: string) {
    this.#path = artifactsDir && join(artifactsDir, `${toolName}-${randomBytes(4).toString("hex")}.log`);
  }

  add(text: string): void {
    this.#tail += text;
    if (this.#truncated) this.#save(text);
    else if (this.#tail.length > MAX_OUTPUT_BYTES) this.#spill();
    if (this.#tail.length > 4 * MAX_OUTPUT_BYTES) this.#tail = this.#tail.slice(-2 * MAX_OUTPUT_BYTES);
  }

  finish(): Captured {
    const text = endOf(this.#tail);
    if (!this.#truncated && text === this.#tail) return { text, truncated: false };
    if (!this.#truncated) this.#spill();
    if (this.#file !== undefined) closeSync(this.#file);
    const saveError = this.#saveError;
    return { text, truncated: true, ...(saveError ? { saveError } : { fullOutputPath: this.#path }) };
  }

  #spill(): void {
    this.#truncated = true;
    this.#save(this.#tail);
  }

  #save(text: string): void {
    if (!this.#path || this.#saveError) return;
    try {
      if (this.#file === undefined) {
        mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
        this.#file = openSync(this.#path, "wx", 0o600);
      }
      writeFileSync(this.#file, text);
    } catch (error) {
      this.#saveError = messageOf(error);
    }
  }
}

/** The text for the model: the output, and where the rest is if it was cut. */
export function withCutNote({ text, truncated, fullOutputPath, saveError }: Captured): string {
  if (!truncated) return text;
  const rest = fullOutputPath
    ? `All of it is in ${fullOutputPath}`
    : `The rest was not kept: ${saveError ?? "the session is in memory"}`;
  return `${text}\n[Only the end of the output is shown. ${rest}]`;
}

function endOf(text: string): string {
  const bytes = Buffer.from(text);
  let start = Math.max(0, bytes.length - MAX_OUTPUT_BYTES);
  while (((bytes[start] ?? 0) & 0xc0) === 0x80) start++;
  const lines = (start ? bytes.toString("utf8", start) : text).split(/(?<=\n)/);
  // The first line is a fragment, unless it is all there is.
  if (start > 0 && lines.length > 1) lines.shift();
  return lines.slice(-MAX_OUTPUT_LINES).join("");
}
