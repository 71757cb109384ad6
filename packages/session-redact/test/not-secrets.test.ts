import { expect, it } from "vitest";
import { textRedactor } from "../src/index.ts";
import { generate } from "./generator/generate.ts";
import { HARMLESS } from "./generator/harmless.ts";

it.each(HARMLESS)("leaves %j alone", (template) => {
  const redact = textRedactor();
  for (let seed = 0; seed < 20; seed++) {
    const { text } = generate(template, seed);
    expect(redact(text)).toBe(text);
  }
});
