import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();

/** Each file in the folder as a session of its own. */
export function sessionsIn(folder) {
  return filesIn(folder).map((name) => {
    const { size, mtimeMs } = statSync(join(folder, name));
    const read = () => createReadStream(join(folder, name), { highWaterMark: 1 << 20 });
    return { agent: "made-up", id: name, files: [{ name, modified: mtimeMs, stamp: `${size} ${mtimeMs}`, read }] };
  });
}
