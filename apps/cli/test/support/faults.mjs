// Preloaded into Baton. At the FAULT_STEP'th change to the file system it fails as a full disk would, or with
// FAULT_KIND=kill dies as under kill -9. A write gets half of its bytes out first.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { writeSync } = fs;
const CHANGES = [
  "open",
  "openSync",
  "writeSync",
  "fsync",
  "fsyncSync",
  "fdatasyncSync",
  "renameSync",
  "linkSync",
  "mkdirSync",
];
let step = 0;
let failNextWrite = false;

const diskFull = () => Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", errno: -28 });

for (const name of CHANGES) {
  const real = fs[name];
  fs[name] = (...args) => {
    const reads = name.startsWith("open") && (args[1] ?? "r") === "r";
    if (reads || (name === "writeSync" && args[0] <= 2)) return real(...args);
    if (failNextWrite) {
      failNextWrite = false;
      throw diskFull();
    }
    if (++step !== Number(process.env.FAULT_STEP)) return real(...args);
    writeSync(2, `FAULT in ${name}\n`);
    const written = name === "writeSync" ? writeSync(args[0], args[1], args[2], (args[1].length - args[2]) >> 1) : 0;
    if (process.env.FAULT_KIND === "kill") process.kill(process.pid, "SIGKILL");
    if (!written) throw diskFull();
    failNextWrite = true;
    return written;
  };
}
syncBuiltinESMExports();
