import { OPENCODE, rowAt } from "./places.ts";
import { storeAdapter } from "./store-adapter.ts";

export const opencode = storeAdapter({
  name: "opencode",
  product: OPENCODE,
  exportFolder: "exports",
  version: 2,
  reader: async () => (await import("./reader.ts")).readOpencode,
  detect: (fields) => fields.has("info") && fields.has("messages"),
  rowAt,
  locates: (locator) => rowAt(locator) !== undefined,
  writer: async () => (await import("./writer.ts")).opencodeWriter,
  resume: async (session) => (await import("./resume.ts")).resume(session),
  setup: async () => (await import("./setup.ts")).opencodeSetup,
  storage: async () => (await import("./storage.ts")).opencodeStorage,
});
