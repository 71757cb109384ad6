import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "@baton/session-import";
import { scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { STORES } from "../../session-import/test/broken-stores.ts";
import { ArchiveSource, backUp, restoreState, withArchive, withStates } from "../src/index.ts";

async function backedUp(agent) {
  const home = scratchDir();
  const places = { home, agentDir: join(home, ".xcsh/agent") };
  const file = STORES[agent](home, "Keep this");
  const location = join(home, "disk");
  const [found] = (await AGENTS.find(({ name }) => name === agent).discover(places)).sessions;
  const row = {
    id: "s1",
    source: agent,
    cwd: "/srv/app",
    title: "Kept",
    messageCount: 2,
    created: "",
    modified: new Date(5),
  };
  await withArchive(location, { create: true }, (archive) =>
    backUp(archive, [{ ...found, agent, row }], { places, agents: AGENTS }),
  );
  const known = { byDefault: join(home, "usual"), remembered: () => [location], listedIn: "settings" };
  return { places, file, location, known };
}

it.each(Object.keys(STORES))("lists and opens a session of %s from the archive alone", async (agent) => {
  const { places, file, known } = await backedUp(agent);
  rmSync(file);
  const source = new ArchiveSource(known, AGENTS);
  expect(await source.discover(places)).toMatchObject({
    sessions: [{ locator: `archive:${agent}/s1`, modified: new Date(5), archived: { summary: { title: "Kept" } } }],
    problems: [],
  });
  const { session, close } = await source.open(`archive:${agent}/s1`, {});
  expect(JSON.stringify([...session.entries()])).toContain("Keep this");
  close();
});

it("restores byte for byte", async () => {
  const { places, file, location, known } = await backedUp("codex");
  const bytes = readFileSync(file);
  rmSync(file);
  await withStates(known, { locations: [location] }, ([state]) => restoreState(state, { places, agents: AGENTS }));
  expect(readFileSync(file)).toEqual(bytes);
});

it("gives the same memo while nothing changes, and lists from it while the archive is away", async () => {
  const { places, location, known } = await backedUp("pi");
  const discover = (memo?) => new ArchiveSource(known, AGENTS).discover(places, memo);
  const memo = JSON.parse(JSON.stringify((await discover()).memo));
  expect((await discover(memo)).memo).toBe(memo);
  renameSync(location, `${location}-away`);
  const away = await discover(memo);
  expect(away).toMatchObject({ sessions: [{ archived: { isOutOfReach: true } }], problems: [{ place: location }] });
  expect((await discover(away.memo)).memo).toBe(away.memo);
  expect(await discover()).toMatchObject({ sessions: [], problems: [{ place: location }] });
});
