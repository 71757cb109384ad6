import { chmodSync } from "node:fs";
import { join } from "node:path";

/** A stand-in for an agent, which says how it was started. Gives the environment that has it. */
export function program(box, name, script = 'echo "STARTED $* in $PWD"; exit 3') {
  chmodSync(box.write(join(box.home, "bin", name), `#!/bin/sh\n${script}\n`), 0o755);
  return { PATH: `${join(box.home, "bin")}:/usr/bin:/bin` };
}
