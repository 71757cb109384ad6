import { describeError } from "./errors.ts";
import { type Flags, parseFlags } from "./flags.ts";
import { createHost, type Host } from "./host.ts";
import { guardProcess } from "./last-resorts.ts";
import { PlainUi } from "./ui/plain-ui.ts";
import { drainOutput, guardOutput } from "./ui/stdout.ts";

export async function main(argv: string[]): Promise<never> {
  guardOutput();
  const ui = new PlainUi();
  try {
    const flags = parseFlags(argv);
    if (flags) await run(createHost(flags, ui), flags);
  } catch (error) {
    ui.error(describeError(error));
  }
  await drainOutput();
  // An extension's timer or a provider's idle connection must not keep the program alive.
  process.exit();
}

/** Each action is imported only when asked for, so none pays for another's start-up. */
async function run(host: Host, flags: Flags): Promise<void> {
  guardProcess(host);
  if (flags.export !== undefined) return (await import("./actions/export.ts")).runExport(host, flags.export, flags);
  if (flags.dump !== undefined) return (await import("./actions/dump.ts")).runDump(host, flags.dump);
  if (flags.share !== undefined) return (await import("./actions/share.ts")).runShare(host, flags.share, flags);
  if (flags.unshare !== undefined) return (await import("./actions/unshare.ts")).runUnshare(host, flags.unshare);
  if (flags.check !== undefined) return (await import("./actions/check.ts")).runCheck(host, flags.check);
  if (flags.repair !== undefined) return (await import("./actions/repair.ts")).runRepair(host, flags.repair);
  if (flags.list || flags.search !== undefined) return (await import("./actions/list.ts")).runList(host, flags);
  return (await import("./actions/session.ts")).runSession(host, flags);
}
