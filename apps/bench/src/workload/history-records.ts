import type { Writer } from "./writer.ts";

export type Call =
  | { kind: "shell"; command: string; output: string }
  | { kind: "read"; path: string; output: string }
  | { kind: "edit"; path: string; oldText: string; newText: string };

export interface Setting {
  writer: Writer;
  id: string;
  cwd: string;
  branch: string;
  /** The next record's time. */
  now(): string;
}

/** How one agent writes a session down. */
export interface Recorder {
  /** From the home folder. */
  path: string;
  start(): object[];
  prompt(text: string): object[];
  reply(text: string, call?: Call): object[];
  /** Bookkeeping that repeats `text`, and is no part of the conversation. */
  repeat(text: string): object[];
}

export const uuid = (writer: Writer): string => [8, 4, 4, 4, 12].map((digits) => writer.hex(digits)).join("-");

const EDITED = "The file has been updated successfully.";

export function claudeCodeRecorder({ writer, id, cwd, branch, now }: Setting): Recorder {
  const model = ["claude-opus-4-6", "claude-sonnet-4-5-20250929"][writer.below(2)];
  let last: string | null = null;
  const record = (type: string, fields: object): object => {
    const parentUuid = last;
    last = uuid(writer);
    const place = { isSidechain: false, userType: "external", cwd, sessionId: id, version: "2.1.42" };
    return { parentUuid, ...place, gitBranch: branch, type, ...fields, uuid: last, timestamp: now() };
  };
  const toolOf = (call: Call): [name: string, input: object, output: string, copy: object] => {
    if (call.kind === "shell") return ["Bash", { command: call.command }, call.output, { stdout: call.output }];
    const filePath = `${cwd}/${call.path}`;
    if (call.kind === "read")
      return ["Read", { file_path: filePath }, call.output, { type: "text", file: { filePath, content: call.output } }];
    const input = { file_path: filePath, old_string: call.oldText, new_string: call.newText };
    return ["Edit", input, EDITED, { filePath, oldString: call.oldText, newString: call.newText }];
  };
  return {
    path: `.claude/projects/${cwd.replace(/[^A-Za-z\d]/g, "-")}/${id}.jsonl`,
    start: () => [{ type: "file-history-snapshot", messageId: uuid(writer), snapshot: { trackedFileBackups: {} } }],
    prompt: (content) => [record("user", { message: { role: "user", content } })],
    reply(text, call) {
      const usage = {
        input_tokens: writer.below(20),
        cache_creation_input_tokens: writer.below(4000),
        cache_read_input_tokens: writer.below(120_000),
        output_tokens: writer.below(900),
      };
      const message = { model, id: `msg_${writer.hex(24)}`, type: "message", role: "assistant", usage };
      const requestId = `req_${writer.hex(24)}`;
      const fragment = (block: object): object =>
        record("assistant", { message: { ...message, content: [block] }, requestId });
      const records = text ? [fragment({ type: "text", text })] : [];
      if (!call) return records;
      const [name, input, content, toolUseResult] = toolOf(call);
      const callId = `toolu_${writer.hex(24)}`;
      const result = { role: "user", content: [{ tool_use_id: callId, type: "tool_result", content }] };
      records.push(fragment({ type: "tool_use", id: callId, name, input }));
      return [...records, record("user", { message: result, toolUseResult })];
    },
    repeat: (fullOutput) => [
      record("progress", { data: { type: "bash_progress", output: "", fullOutput }, toolUseID: uuid(writer) }),
    ],
  };
}

export function codexRecorder({ writer, id, cwd, branch, now }: Setting): Recorder {
  const started = now();
  const total = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0, total_tokens: 0 };
  const record = (type: string, payload: object): object => ({ timestamp: now(), type, payload });
  const context = (more = {}): object => record("turn_context", { cwd, model: "gpt-5-codex", ...more });
  const said = (role: string, type: string, event: string, text: string): object[] => [
    record("response_item", { type: "message", role, content: [{ type, text }] }),
    record("event_msg", { type: event, message: text }),
  ];
  const called = (call: Call): object[] => {
    const call_id = `call_${writer.hex(24)}`;
    const pair = (type: string, fields: object, output: string): object[] => [
      record("response_item", { type, ...fields, call_id }),
      record("response_item", { type: `${type}_output`, call_id, output }),
    ];
    if (call.kind === "edit") {
      const hunk = `${call.oldText.replace(/^/gm, "-")}\n${call.newText.replace(/^/gm, "+")}`;
      const input = `*** Begin Patch\n*** Update File: ${call.path}\n@@\n${hunk}\n*** End Patch`;
      return pair("custom_tool_call", { name: "apply_patch", input }, EDITED);
    }
    const command = call.kind === "shell" ? call.command : `cat ${call.path}`;
    const fields = { name: "shell_command", arguments: JSON.stringify({ command, workdir: cwd }) };
    return pair("function_call", fields, `Exit code: 0\nWall time: 0.1 seconds\nOutput:\n${call.output}`);
  };
  const counted = (): object => {
    const [cached, fresh, output] = [writer.below(120_000), writer.below(4000), writer.below(900)];
    const input = cached + fresh;
    const last = {
      input_tokens: input,
      cached_input_tokens: cached,
      output_tokens: output,
      total_tokens: input + output,
    };
    for (const key of Object.keys(total) as (keyof typeof total)[]) total[key] += last[key];
    return record("event_msg", {
      type: "token_count",
      info: { total_token_usage: { ...total }, last_token_usage: last },
    });
  };
  const day = started.slice(0, 10).replaceAll("-", "/");
  return {
    path: `.codex/sessions/${day}/rollout-${started.slice(0, 19).replaceAll(":", "-")}-${id}.jsonl`,
    start: () => [record("session_meta", { id, timestamp: started, cwd, cli_version: "0.93.0", git: { branch } })],
    prompt: (text) => [context(), ...said("user", "input_text", "user_message", text)],
    reply: (text, call) => [
      ...(text ? said("assistant", "output_text", "agent_message", text) : []),
      ...(call ? called(call) : []),
      counted(),
    ],
    repeat: (user_instructions) => [context({ user_instructions })],
  };
}
