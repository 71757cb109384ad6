import { mkdir, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { writeRequest } from "./approval.ts";
import { PATH_PARAMETER, resolvePath, type Tool, textOutput } from "./tool.ts";

export const writeTool: Tool<{ path: string; content: string }> = {
  name: "write",
  description: "Create or replace a file, and any folders that it needs. To change part of a file, use edit.",
  parameters: {
    type: "object",
    properties: { path: PATH_PARAMETER, content: { type: "string" } },
    required: ["path", "content"],
  },
  prepare: ({ file_path, ...args }) => ({ path: file_path, ...args }),
  asks: ({ path }, workspace) => writeRequest(resolvePath(path, workspace), workspace),
  async run({ path, content }, context) {
    const file = resolvePath(path, context);
    // Writing to a pipe could block for ever, beyond the reach of an abort.
    if ((await stat(file).catch(() => undefined))?.isFile() === false) throw new Error(`${path} is not a file.`);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
    return textOutput(`Wrote ${Buffer.byteLength(content)} bytes to ${path}`);
  },
};
