import { threadModule } from "@baton/session-catalog";
import type { MaskOptions } from "@baton/session-redact";
import { createService, type ServiceOptions } from "../service.ts";
import { type ScanTask, scanOne } from "./scan-one.ts";

export const startThreads = threadModule(
  "scan-threads",
  import.meta.url,
  ({ places, masking }: { places: ServiceOptions; masking: MaskOptions }) => {
    const service = createService(places);
    return (task: ScanTask) => scanOne(service, task, masking);
  },
);
