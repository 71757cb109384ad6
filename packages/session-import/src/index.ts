export { detectSource, type Source } from "./detect-source.ts";
export { type Chunks, type ImportOptions, importTranscript, type SubagentFile } from "./import-transcript.ts";
