export { type RunningServer, startServer } from "./server/start-server.ts";
export { writeSite } from "./site/write-site.ts";
