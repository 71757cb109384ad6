// A process that backs up a folder, or forgets a session. It prints when it starts to write, and when it is done.
import { openArchive } from "../../src/index.ts";
import { sessionsIn } from "./files.ts";

const [location, action, subject, machine] = process.argv.slice(2);
console.log("started");
const archive = await openArchive(location, { create: true });
if (action === "forget") await archive.forget({ agent: "made-up", id: subject });
else await archive.backUp(sessionsIn(subject), { machine });
console.log("done");
await archive.close();
