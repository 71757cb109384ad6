// A process that backs up a folder, forgets a session or encrypts. It prints when it starts to write, and when it is done.
import { createHook } from "node:async_hooks";
import { writeSync } from "node:fs";
import { openArchive } from "../../src/index.ts";
import { sessionsIn } from "./files.ts";

const [location, options, action, subject, machine] = process.argv.slice(2);
if (action !== "encrypt") console.log("started");
const archive = await openArchive(location, JSON.parse(options));
if (action === "encrypt") {
  // A new key takes far longer than these few blobs, and a kill before it is there finds nothing written.
  const deriving = new Set();
  createHook({
    init: (id, type) => type === "SCRYPTREQUEST" && deriving.add(id),
    after: (id) => deriving.has(id) && writeSync(1, "started\n"),
  }).enable();
  if ((await archive.encryption()) !== "none") console.log("started");
  await archive.encrypt();
} else if (action === "forget") await archive.forget({ agent: "made-up", id: subject });
else await archive.backUp(sessionsIn(subject), { machine });
console.log("done");
await archive.close();
