import { execFileSync } from "node:child_process";
import { assistant, text, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { describeInChromium, open, sees } from "../support/browser.ts";
import { delegated, image, used } from "../support/pages.ts";

// A single pixel would be printed as a rectangle, and the same picture twice as one.
const PICTURES = [
  "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAADElEQVR4nGNg+A+EAAYAAf+T0eSJAAAAAElFTkSuQmCC",
  "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAADElEQVR4nGNgaABCAAMGAQHk/o6jAAAAAElFTkSuQmCC",
];
const cells = (name) => Array.from({ length: 9 }, (_, n) => `${name}${"w".repeat(20)}${n}`).join(" | ");
const entries = [
  user([text("Look"), image(PICTURES[0])]),
  assistant([
    { type: "thinking", thinking: `${"Hmm. ".repeat(60)}THOUGHT` },
    text(`${cells("h")}\n${"-|".repeat(8)}-\n${cells("c")} END`),
  ]),
  ...Array.from({ length: 11 }, (_, n) =>
    used("edit", { path: `file${n}.ts`, oldText: "a", newText: `PATCH${n}` }),
  ).flat(),
  ...used("bash", { command: "make" }, "BROKEN", { isError: true }),
  ...used("read", { path: "shot.png" }, "", { content: [image(PICTURES[1])] }),
  ...delegated(used("bash", { command: "ls" }, "NESTED")),
];

async function printed(page) {
  const input = await page.pdf();
  const words = execFileSync("pdftotext", ["-raw", "-", "-"], { input, encoding: "utf8" });
  const images = input.toString("latin1").match(/\/Subtype \/Image/g);
  return { words, images: images?.length ?? 0 };
}

describeInChromium("a printed page", () => {
  it.each([false, true])("has what is folded, every changed file and a wide table (static: %s)", async (isStatic) => {
    const page = await open(entries, { options: { static: isStatic } });
    const { words, images } = await printed(page);
    for (const word of ["THOUGHT", "END", "PATCH10", "BROKEN", "NESTED"]) expect(words).toContain(word);
    expect(words.slice(0, words.indexOf("User")).match(/file\d+\.ts/g)).toHaveLength(11);
    expect(images).toBe(2);
    await sees(page, "details[open]").toEqual([]);
  });

  it("has only what the filter covers", async () => {
    const page = await open(entries);
    await page.selectOption("#filter", "errors");
    const { words } = await printed(page);
    expect(words).toContain("BROKEN");
    expect(words).not.toMatch(/PATCH|NESTED/);
  });
}, ["pdftotext"]);
