import { runTask, type Task } from "./tasks.ts";
import { threadModule } from "./threads.ts";

export const startThreads = threadModule("catalog-threads", import.meta.url, () => (task: Task) => runTask(task));
