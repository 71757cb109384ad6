import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseSession } from "@baton/session-format";
import { importTranscript } from "@baton/session-import";
import { corpusFiles } from "@baton/test-support";
import { expect, it } from "vitest";
import {
  describeInChromium,
  open,
  PHONE,
  seriousFindings,
  sidewaysScroll,
  texts,
  unfoldAll,
} from "../support/browser.ts";

const files = (...tools) => tools.flatMap((tool) => corpusFiles(tool).map((path) => [tool, basename(path), path]));

async function expectWholeAndNarrow(page) {
  expect(await page.locator("article").count()).toBeGreaterThan(0);
  await unfoldAll(page);
  expect(await page.textContent("main")).not.toContain("This entry cannot be drawn");
  expect(await sidewaysScroll(page)).toBe(0);
}

describeInChromium("real sessions open cleanly at 390 px", () => {
  it.each(files("pi"))("%s %s, with nothing serious for axe-core in either theme", async (_, __, path) => {
    const page = await open(parseSession(readFileSync(path)), { viewport: PHONE.viewport });
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await seriousFindings(page)).toEqual([]);
    }
    await expectWholeAndNarrow(page);
  });

  it.each(files("claude-code", "codex", "omp"))(
    "%s %s, with only typed prompts in the outline",
    async (tool, _, path) => {
      const page = await open(await importTranscript(tool, [readFileSync(path)]), { viewport: PHONE.viewport });
      expect((await page.locator("#outline span").allTextContents()).join("\n")).not.toMatch(/^(<|Caveat:|# AGENTS)/m);
      if (tool !== "omp") expect(await texts(page, ".figures div")).toContain("Cost unknown");
      await expectWholeAndNarrow(page);
    },
  );
}, ["corpus"]);
