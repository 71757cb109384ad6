import { readFileSync } from "node:fs";
import { parseSession } from "@baton/session-format";
import { importTranscript } from "@baton/session-import";
import { corpusFiles } from "@baton/test-support";
import { expect, it } from "vitest";
import {
  describeInChromium,
  newTab,
  PHONE,
  seriousFindings,
  sidewaysScroll,
  texts,
  unfoldAll,
  visit,
} from "../support/browser.ts";

// One tab shows many files, because a new tab costs more than most of them do.
const MANY_FILES = { timeout: 300_000 };

async function expectWholeAndNarrow(page, path) {
  expect(await page.locator("article").count(), path).toBeGreaterThan(0);
  await unfoldAll(page);
  expect(await page.$eval("main", (main) => main.textContent.includes("This entry cannot be drawn")), path).toBe(false);
  expect(await sidewaysScroll(page), path).toBe(0);
}

describeInChromium("real sessions open cleanly at 390 px", () => {
  it("pi's, with nothing serious for axe-core in either theme", MANY_FILES, async () => {
    expect(corpusFiles("pi")).not.toEqual([]);
    const page = await newTab({ viewport: PHONE.viewport });
    for (const path of corpusFiles("pi")) {
      await visit(page, parseSession(readFileSync(path)));
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        expect(await seriousFindings(page), path).toEqual([]);
      }
      await expectWholeAndNarrow(page, path);
    }
  });

  it.each(["claude-code", "codex", "omp"])("%s's, with only typed prompts in the outline", MANY_FILES, async (tool) => {
    const page = await newTab({ viewport: PHONE.viewport });
    expect(corpusFiles(tool)).not.toEqual([]);
    for (const path of corpusFiles(tool)) {
      await visit(page, await importTranscript(tool, [readFileSync(path)]));
      const prompts = await page.locator("#outline span").allTextContents();
      expect(prompts.join("\n"), path).not.toMatch(/^(<|Caveat:|# AGENTS)/m);
      if (tool !== "omp") expect(await texts(page, ".figures div"), path).toContain("Cost unknown");
      await expectWholeAndNarrow(page, path);
    }
  });
}, ["corpus"]);
