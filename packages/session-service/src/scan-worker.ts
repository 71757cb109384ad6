import { type Scanned, type ScanTask, scanOne } from "./secrets/scan-one.ts";
import { createService } from "./service.ts";

/** A thread lasts for one scan. */
const listings = new Map<string, unknown>();

export default (task: ScanTask): Promise<Scanned> => scanOne(createService(task.places), task, listings);
