import { isUtf8 } from "node:buffer";
import { readFile, stat, writeFile } from "node:fs/promises";
import { toolAction } from "@baton/session-format";
import { writeRequest } from "./approval.ts";
import { PATH_PARAMETER, resolvePath, type Tool, textOutput } from "./tool.ts";

interface Replacement {
  oldText: string;
  newText: string;
}

export const editTool: Tool<{ path: string; edits: Replacement[] }> = {
  name: "edit",
  description:
    "Replace exact text in a file. Each oldText must occur once in the file as it is now, and none may overlap another. Either all edits are made or none.",
  parameters: {
    type: "object",
    properties: {
      path: PATH_PARAMETER,
      edits: {
        type: "array",
        minItems: 1,
        items: {
          type: "object",
          properties: { oldText: { type: "string" }, newText: { type: "string" } },
          required: ["oldText", "newText"],
        },
      },
    },
    required: ["path", "edits"],
  },
  // A model that carries on another agent's session tends to copy that agent's argument names.
  prepare(args) {
    const action = toolAction({ name: "edit", arguments: args });
    const count = Array.isArray(args.edits) ? args.edits.length : 1;
    const understood = action.kind === "edit" && action.replacements.length === count;
    return understood ? { path: action.path, edits: action.replacements } : args;
  },
  asks: ({ path }, workspace) => writeRequest(resolvePath(path, workspace), workspace),
  async run({ path, edits }, context) {
    const file = resolvePath(path, context);
    if (!(await stat(file)).isFile()) throw new Error(`${path} is not a file.`);
    const bytes = await readFile(file);
    if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8 text, and editing would damage it. Use bash.`);
    await writeFile(file, applyEdits(bytes.toString(), edits));
    return textOutput(`Made ${edits.length === 1 ? "1 edit" : `${edits.length} edits`} to ${path}`);
  },
};

function applyEdits(text: string, edits: Replacement[]): string {
  const places = edits.map((edit, index) => locate(text, edit, `Edit ${index + 1}`)).sort((a, b) => a.start - b.start);
  let result = "";
  let done = 0;
  for (const { start, oldText, newText } of places) {
    if (start < done) throw new Error("Two edits overlap; join them into one. Nothing was changed.");
    result += text.slice(done, start) + newText;
    done = start + oldText.length;
  }
  return result + text.slice(done);
}

/** Models write LF; in a file with CRLF the edit takes the file's line ends. */
function locate(text: string, edit: Replacement, name: string): Replacement & { start: number } {
  const crlf = (part: string): string => part.replace(/\r?\n/g, "\r\n");
  const usesCrlf = text.includes("\r\n") && text.includes(crlf(edit.oldText));
  const { oldText, newText } = usesCrlf ? { oldText: crlf(edit.oldText), newText: crlf(edit.newText) } : edit;
  const start = oldText ? text.indexOf(oldText) : -1;
  if (start === -1) throw new Error(`${name}: oldText is not in the file. Read it again. Nothing was changed.`);
  if (text.includes(oldText, start + 1)) {
    throw new Error(`${name}: oldText occurs more than once. Include more lines. Nothing was changed.`);
  }
  return { start, oldText, newText };
}
