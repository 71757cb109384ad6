import { type Scanned, type ScanTask, scanOne } from "./secrets/scan-one.ts";
import { createService } from "./service.ts";

export default (task: ScanTask): Promise<Scanned> => scanOne(createService(task.places), task);
