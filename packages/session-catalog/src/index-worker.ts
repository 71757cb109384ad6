export { readFile as default } from "./sync/read-file.ts";
