import type { Host } from "../host.ts";
import { takeBackShare } from "../share/unshare.ts";

export function runUnshare(host: Host, ref: string | true): Promise<void> {
  return takeBackShare(host, ref === true ? "" : ref);
}
