export { hunksOf, unifiedDiff } from "./action-diff.ts";
export type { Checkout } from "./brief.ts";
export { compactionBrief } from "./compaction-brief.ts";
export { SessionHandoffError } from "./errors.ts";
export { fitHistory } from "./fit.ts";
export type { ActionOf, Call, Input, NativeCall, Part, Target, Tools } from "./parts.ts";
export { workState } from "./work-state.ts";
