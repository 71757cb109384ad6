import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { inFamilies } from "../src/find/families.ts";
import { createService, SessionFinder } from "../src/index.ts";
import { PARTS } from "../src/service.ts";

it("places every session once and each fork below its parent, even where headers form a ring", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(12), { maxLength: 10 }), (parents) => {
      const rows = parents.map((parent, n) => ({ id: `s${n}`, path: `/s${n}`, parentSession: `s${parent}` }));
      const placed = inFamilies(rows);
      expect(placed.map(({ row }) => row.id).sort()).toEqual(rows.map((row) => row.id));
      for (const [index, { row, depth }] of placed.entries()) {
        const above = placed.slice(0, index).findLast((other) => other.depth === depth - 1);
        if (depth > 0) expect(above.row.id).toBe(row.parentSession);
      }
    }),
  );
});

it("filters the rows found so far while a sync is still running, and stops the sync when it closes", async () => {
  const sync = {};
  const catalog = { history: (options) => new Promise(() => Object.assign(sync, options)) };
  const finder = new SessionFinder({ ...createService(), [PARTS]: { catalog } }, {}, () => {});
  const rows = ["apple", "berry", "apricot"].map((title) => ({ id: "0", path: title, title, source: "pi", cwd: "/" }));
  const titles = () => finder.matches().map(({ row }) => row.title);
  finder.setQuery("ap");
  await vi.waitUntil(() => sync.onProgress);
  sync.onProgress({ rows: rows.slice(0, 2), done: 2, total: 5000 });
  expect([titles(), finder.status]).toEqual([["apple"], { doing: "list", done: 2, total: 5000 }]);
  sync.onProgress({ rows, done: 3, total: 5000 });
  expect(titles()).toEqual(["apple", "apricot"]);
  finder.stop();
  expect(sync.signal.aborted).toBe(true);
});
