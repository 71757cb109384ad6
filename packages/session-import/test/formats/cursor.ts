import { createHash } from "node:crypto";
import { join } from "node:path";
import { databaseAt, fileAt } from "../stores.ts";
import { ID, TIME } from "../transcripts.ts";

const MS = Date.parse(TIME);
const KEY_VALUE = "(key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)";
export const TRANSCRIPT = `.cursor/projects/srv-app/agent-transcripts/${ID}/${ID}.jsonl`;

export const bubble = {
  prompt: (bubbleId, text, fields = {}) => ({ type: 1, bubbleId, text, createdAt: TIME, ...fields }),
  reply: (bubbleId, text, fields = {}) => ({ type: 2, bubbleId, text, ...fields }),
  call: (bubbleId, name, args, result, fields = {}) =>
    bubble.reply(bubbleId, "", {
      toolFormerData: {
        ...{ name, toolCallId: bubbleId, status: "completed" },
        ...{ params: JSON.stringify(args), result: JSON.stringify(result), ...fields },
      },
    }),
};

/** Opens one of the editor's databases, with a login in it. `addChat` stores a chat as today's editor does. */
export function editorDatabase(home, folder = "globalStorage") {
  const path = join(home, ".config/Cursor/User", folder, "state.vscdb");
  const { database, insert } = databaseAt(
    path,
    `CREATE TABLE IF NOT EXISTS ItemTable ${KEY_VALUE}; CREATE TABLE IF NOT EXISTS cursorDiskKV ${KEY_VALUE};
     INSERT INTO ItemTable VALUES ('cursorAuth/accessToken', 'hunter2')`,
  );
  const set = (key, value, table = "cursorDiskKV") =>
    insert(table, key, value && typeof value === "object" ? JSON.stringify(value) : value);
  function addChat(id, bubbles, fields = {}) {
    // Rows are written in no useful order.
    for (const one of bubbles.toReversed()) set(`bubbleId:${id}:${one.bubbleId}`, one);
    const fullConversationHeadersOnly = bubbles.map(({ bubbleId, type }) => ({ bubbleId, type }));
    const chat = { createdAt: MS, blobEncryptionKey: "hunter2", fullConversationHeadersOnly, ...fields };
    set(`composerData:${id}`, chat);
    return `${path}#${id}`;
  }
  return { path, database, set, addChat };
}

const protobuf = (fields) =>
  Buffer.concat(
    fields.flatMap(([number, bytes]) => [Buffer.from([(number << 3) | 2, bytes.length]), Buffer.from(bytes)]),
  );

/** Stores a chat as the CLI does, with its messages' rows in reverse. Those in `archived` were summarized. */
export function cliStore(home, messages, { archived = [], ...meta } = {}) {
  const path = join(home, `.cursor/chats/0f1e/${ID}/store.db`);
  const schema =
    "CREATE TABLE blobs (id TEXT PRIMARY KEY, data BLOB); CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)";
  const { database, insert } = databaseAt(path, schema);
  function add(bytes) {
    const id = createHash("sha256").update(bytes).digest();
    insert("blobs", id.toString("hex"), Buffer.from(bytes));
    return id;
  }
  const fieldsFor = (list) =>
    list
      .toReversed()
      .map((one) => [1, add(JSON.stringify(one))])
      .reverse();
  const archives = archived.length > 0 ? [[13, add(protobuf(fieldsFor(archived)))]] : [];
  const latestRootBlobId = add(protobuf([...fieldsFor(messages), ...archives, [9, "file:///srv/app"]])).toString("hex");
  const all = {
    agentId: ID,
    latestRootBlobId,
    name: "New Agent",
    createdAt: MS,
    blobEncryptionKey: "hunter2",
    ...meta,
  };
  insert("meta", "0", Buffer.from(JSON.stringify(all)).toString("hex"));
  database.close();
  return `${path}#${ID}`;
}

const head = { cursorChat: ID, cwd: "/srv/app", created: MS, model: "cursor-test" };
export const query = (text) => [{ type: "text", text: `<user_query>\n${text}\n</user_query>` }];
const said = (text) => (text ? [{ type: "text", text }] : []);

export const FORMATS = {
  cursor: {
    id: ID,
    hasResultsInCalls: true,
    store(home, [, ...bubbles]) {
      const { database, addChat } = editorDatabase(home);
      const workspaceIdentifier = { uri: { fsPath: "/srv/app" } };
      const locator = addChat(ID, bubbles, { workspaceIdentifier, modelConfig: { modelName: head.model } });
      database.close();
      return locator;
    },
    write: (script) => [
      head,
      ...script.flatMap(({ prompt, text, calls = [] }, at) => {
        if (prompt) return [bubble.prompt(`b${at}`, prompt)];
        const bubbles = [
          ...(text ? [bubble.reply(`b${at}`, text)] : []),
          ...calls.map(({ id, command, output }) =>
            bubble.call(id, "run_terminal_command_v2", { command }, { output }),
          ),
        ];
        bubbles.at(-1).tokenCount = { inputTokens: 10, outputTokens: 5 };
        return bubbles;
      }),
    ],
  },
  "cursor/cli": {
    id: ID,
    lacks: ["usage"],
    store: (home, [, ...messages]) => cliStore(home, messages, { lastUsedModel: head.model }),
    write: (script) => [
      head,
      ...script.flatMap(({ prompt, text, calls = [] }) => {
        if (prompt) return [{ role: "user", content: query(prompt) }];
        const named = (id) => ({ toolCallId: id, toolName: "Shell" });
        const asked = calls.map(({ id, command }) => ({ type: "tool-call", ...named(id), args: { command } }));
        return [
          { role: "assistant", content: [...said(text), ...asked] },
          ...calls.map(({ id, output }) => ({
            role: "tool",
            content: [{ type: "tool-result", ...named(id), result: output }],
          })),
        ];
      }),
    ],
  },
  "cursor/transcript": {
    id: ID,
    lacks: ["usage", "model", "times", "results"],
    path: `/${TRANSCRIPT}`,
    store: fileAt(TRANSCRIPT),
    write: (script) =>
      script.map(({ prompt, text, calls = [] }) => {
        if (prompt) return { role: "user", message: { content: query(prompt) } };
        const input = (command) => ({ command, working_directory: "/srv/app/x" });
        const uses = calls.map(({ command }) => ({ type: "tool_use", name: "Shell", input: input(command) }));
        return { role: "assistant", message: { content: [...said(text && `${text}\n\n[REDACTED]`), ...uses] } };
      }),
  },
};
