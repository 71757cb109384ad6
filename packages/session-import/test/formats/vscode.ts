import { join } from "node:path";
import { jsonl } from "@baton/test-support";
import { put } from "../stores.ts";
import { ID, TIME } from "../transcripts.ts";

export const MS = Date.parse(TIME);

/** Where the editors keep their data, under the home folder. */
export const APP_DATA =
  { darwin: "Library/Application Support", win32: "AppData/Roaming" }[process.platform] ?? ".config";
export const WORKSPACE = `${APP_DATA}/Code/User/workspaceStorage/5f1d`;

export const vscode = {
  uri: (path) => ({ $mid: 1, path, scheme: "file" }),
  chat: (requests, fields = {}) => ({
    ...{ version: 3, responderUsername: "GitHub Copilot", initialLocation: "panel", requests },
    ...{ sessionId: ID, creationDate: MS, ...fields },
  }),
  request: (requestId, text, response = [], fields = {}) => ({
    ...{ requestId, message: { text, parts: [] }, timestamp: MS, modelId: "copilot/vs-test", response },
    ...fields,
  }),
  tool: (toolId, toolCallId, fields = {}) => ({
    ...{ kind: "toolInvocationSerialized", toolId, toolCallId, isConfirmed: { type: 1 }, isComplete: true },
    ...fields,
  }),
  terminal: (id, original, text, exitCode = 0) =>
    vscode.tool("run_in_terminal", id, {
      toolSpecificData: {
        ...{ kind: "terminal", commandLine: { original } },
        ...{ terminalCommandOutput: { text }, terminalCommandState: { exitCode } },
      },
    }),
  /** Each call is `[id, name, arguments]`. */
  round: (response, calls = [], id = "round") => ({
    ...{ id, response },
    toolCalls: calls.map(([id, name, args]) => ({ id, name, arguments: JSON.stringify(args) })),
  }),
  /** `outputs` has each result's value by its call's id. */
  result: (toolCallRounds, outputs = {}, fields = {}) => ({
    metadata: {
      toolCallRounds,
      toolCallResults: Object.fromEntries(Object.entries(outputs).map(([id, value]) => [id, { content: [{ value }] }])),
      ...fields,
    },
  }),
};

function requestsOf(script) {
  const turns = [];
  for (const move of script) {
    if (move.prompt) turns.push({ prompt: move.prompt, replies: [] });
    else turns.at(-1).replies.push({ calls: [], ...move });
  }
  return turns.map(({ prompt, replies }, at) => {
    const response = replies.flatMap(({ text, calls }) => [
      text ? { value: text } : { kind: "thinking", value: "" },
      ...calls.map(({ id, command, output }) => vscode.terminal(id, command, output)),
    ]);
    const rounds = replies.map(({ text = "", calls }, n) =>
      vscode.round(
        text,
        calls.map(({ id, command }) => [id, "run_in_terminal", { command }]),
        `round${at}_${n}`,
      ),
    );
    const outputs = Object.fromEntries(replies.flatMap(({ calls }) => calls.map(({ id, output }) => [id, output])));
    const tokens = { promptTokens: 10 * replies.length, completionTokens: 5 * replies.length };
    return vscode.request(`request_${at}`, prompt, response, { result: vscode.result(rounds, outputs), ...tokens });
  });
}

const storeAt = (name, print) => (home, records) => {
  put(join(home, WORKSPACE, "workspace.json"), '{ "folder": "file:///srv/app" }');
  put(join(home, WORKSPACE, "state.vscdb"), "hunter2");
  return put(join(home, WORKSPACE, "chatSessions", name), print(records));
};

const common = { id: ID, hasResultsInCalls: true, lacks: ["folder"] };

export const FORMATS = {
  vscode: {
    ...common,
    store: storeAt(`${ID}.jsonl`, jsonl),
    write: (script) => [
      { kind: 0, v: vscode.chat([]) },
      ...requestsOf(script).flatMap(({ response, result, promptTokens, completionTokens, ...request }, at) => [
        { kind: 2, k: ["requests"], v: [{ ...request, response: [{ kind: "mcpServersStarting" }] }] },
        { kind: 2, k: ["requests", at, "response"], v: response, i: 0 },
        ...Object.entries({ result, promptTokens, completionTokens }).map(([key, v]) => ({
          kind: 1,
          k: ["requests", at, key],
          v,
        })),
      ]),
    ],
  },
  "vscode/document": {
    ...common,
    isDocument: true,
    store: storeAt(`${ID}.json`, ([chat]) => JSON.stringify(chat, null, 2)),
    write: (script) => [vscode.chat(requestsOf(script))],
    withUnknown([chat]) {
      const last = chat.requests.at(-1);
      const response = [...last.response, { kind: "hologram", beam: "blue" }];
      return [{ ...chat, requests: chat.requests.with(-1, { ...last, response }) }];
    },
  },
};
