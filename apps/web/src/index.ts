export { type RunningServer, startServer } from "./server/start-server.ts";
export { siteIndex } from "./site-index.ts";
