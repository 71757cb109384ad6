import { statOf } from "@baton/session-store";
import type { SourceProblem } from "../problem.ts";
import type { DatabaseLayout, Row } from "./database-layout.ts";
import { joinedAdapter } from "./joined-adapter.ts";
import type { TranscriptAdapter } from "./transcript-adapter.ts";

/** Adds an agent's sessions in databases to those that it keeps in files. One reader takes both. */
export function withDatabases(files: TranscriptAdapter, layout: DatabaseLayout): TranscriptAdapter {
  const stored = (): Promise<typeof import("./database-sessions.ts")> => import("./database-sessions.ts");

  return joinedAdapter(files, {
    stores: layout.stores,
    locates(locator) {
      const { path } = rowAt(locator);
      return layout.path.test(path) && statOf(path)?.isFile() === true;
    },
    async discover(places, memo) {
      const problems: SourceProblem[] = [];
      const paths = layout.databases(places, (problem) => problems.push(problem));
      if (paths.length === 0) return { sessions: [], problems };
      const found = await (await stored()).discoverIn(paths, layout, files.version, memo);
      return { ...found, problems: problems.concat(found.problems) };
    },
    open: async (locator) => (await stored()).openRow(rowAt(locator), layout, files),
    async rawFiles(locator) {
      const row = rowAt(locator);
      const name = `exports/${layout.exportName?.(row) ?? `${encodeURIComponent(row.id)}.jsonl`}`;
      async function* read(): AsyncGenerator<Uint8Array> {
        yield* await (await stored()).linesOf(row, layout);
      }
      return [{ name, read }];
    },
  });
}

function rowAt(locator: string): Row {
  const [, path = "", id = ""] = /^(.+)#([^#/\\]+)$/s.exec(locator) ?? [];
  return { path, id, locator };
}
