import { expect, it } from "vitest";
import { Masker } from "../src/mask/masker.ts";
import { generate, leaks } from "./generator/generate.ts";
import { TUNED_PLACES } from "./generator/tuned-places.ts";
import { TUNED_SHAPES } from "./generator/tuned-shapes.ts";
import { UNTUNED_HARMLESS, UNTUNED_PLACES, UNTUNED_SHAPES } from "./generator/untuned.ts";

const SEEDS = 12;

// The rates are in docs/sharing.md. --reporter=verbose prints them, with what leaked.
it.for([
  ["tuned shapes", TUNED_SHAPES, 0.96],
  ["tuned places", TUNED_PLACES, 0.99],
  ["untuned shapes", UNTUNED_SHAPES, 0.96],
  ["untuned places", UNTUNED_PLACES, 0.99],
])("masks nearly all %s", async ([, templates, least], { annotate }) => {
  // It learns nothing, so each text stands alone.
  const masker = new Masker({});
  const leaked = leaks(templates, SEEDS, (text) => masker.mask(text));
  const rate = 1 - leaked.length / (templates.length * SEEDS);
  const counts = [...new Set(leaked)].map(
    (each) => `${leaked.filter((one) => one === each).length} ${JSON.stringify(each)}`,
  );
  await annotate(`${(rate * 100).toFixed(1)}% of ${templates.length}; leaked, of ${SEEDS} each:\n${counts.join("\n")}`);
  expect(rate).toBeGreaterThanOrEqual(least);
});

it("leaves nearly all untuned harmless texts alone", async ({ annotate }) => {
  const masker = new Masker({});
  const texts = UNTUNED_HARMLESS.flatMap((each) =>
    Array.from({ length: SEEDS }, (_, seed) => generate(each, seed).text),
  );
  const share = texts.filter((text) => masker.mask(text) !== text).length / texts.length;
  await annotate(`${(share * 100).toFixed(1)}% of ${UNTUNED_HARMLESS.length} get a mask`);
  expect(share).toBeLessThan(0.03);
});
