// Plain records in the session format, built without the code under test.
type Fields = Record<string, unknown>;

const START = Date.parse("2026-03-01T09:00:00Z");

export const usage = (input = 10, output = 5, total = 0.01) => ({
  input,
  output,
  cacheRead: 0,
  cacheWrite: 0,
  totalTokens: input + output,
  cost: { input: total, output: 0, cacheRead: 0, cacheWrite: 0, total },
});

export const header = (fields: Fields = {}) => ({
  type: "session",
  version: 3,
  id: "5e55105e55105e55",
  timestamp: new Date(START).toISOString(),
  cwd: "/srv/app",
  ...fields,
});

export const message = (role: string, fields: Fields = {}) => ({
  type: "message",
  message: { role, ...fields, timestamp: START },
});

export const text = (value: string) => ({ type: "text", text: value });

export const toolCall = (id: string, name: string, args: Fields = {}) => ({
  type: "toolCall",
  id,
  name,
  arguments: args,
});

export const user = (content: unknown, fields: Fields = {}) => message("user", { content, ...fields });

export const assistant = (content: string | Fields[], fields: Fields = {}) =>
  message("assistant", {
    content: typeof content === "string" ? [text(content)] : content,
    api: "anthropic-messages",
    provider: "anthropic",
    model: "test-model",
    usage: usage(),
    stopReason: typeof content !== "string" && content.some((block) => block.type === "toolCall") ? "toolUse" : "stop",
    ...fields,
  });

export const toolResult = (toolCallId: string, toolName: string, output: string, fields: Fields = {}) =>
  message("toolResult", { toolCallId, toolName, content: [text(output)], isError: false, ...fields });

export const bash = (command: string, output: string, fields: Fields = {}) =>
  message("bashExecution", { command, output, exitCode: 0, cancelled: false, truncated: false, ...fields });

/** Links entries as e1, e2, … each under the one before. An entry's own `id` or `parentId` wins. */
export function chain(bodies: Fields[]): Fields[] {
  let previous: unknown = null;
  return bodies.map((body, index) => {
    const timestamp = new Date(START + (index + 1) * 1000).toISOString();
    const entry = { type: body.type, id: `e${index + 1}`, parentId: previous, timestamp, ...body };
    previous = entry.id;
    return entry;
  });
}

export const jsonl = (records: unknown[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** The text of a whole session file. */
export const sessionText = (bodies: Fields[], headerFields: Fields = {}): string =>
  jsonl([header(headerFields), ...chain(bodies)]);

/** The start of a square PNG, which is all that is read of one. */
export function png(side = 10) {
  const bytes = Buffer.from("89504e470d0a1a0a0000000d4948445200000000000000000802000000", "hex");
  for (const at of [16, 20]) bytes.writeUInt32BE(side, at);
  return { type: "image", data: bytes.toString("base64"), mimeType: "image/png" };
}
