// Sessions as three agents write them down, from steps such as `{ prompt }` or `{ tool, args }`.
import { assistant, chain, header, jsonl, toolCall, toolResult, user } from "@baton/test-support";

const timeOf = (day, at) => new Date(Date.UTC(2026, 2, day, 9, at)).toISOString();

export const claudeSession = (sessionId, cwd, day, steps, fields = {}) =>
  jsonl(
    steps
      .flatMap(({ prompt, tool, args, id, output = "ok", failed, unanswered }, at) => {
        if (prompt) return { type: "user", message: { role: "user", content: prompt } };
        const call = { type: "tool_use", id: id ?? `toolu_${sessionId}${at}`, name: tool, input: args };
        const result = { type: "tool_result", tool_use_id: call.id, content: output, is_error: failed };
        return [
          { type: "assistant", message: { id: `msg_${call.id}`, model: "claude-opus-4-5", content: [call] } },
          { type: "user", message: { role: "user", content: [result] } },
        ].slice(0, unanswered ? 1 : 2);
      })
      .map((record, at) => ({
        ...{ sessionId, cwd, uuid: `u${at}`, parentUuid: at ? `u${at - 1}` : null, timestamp: timeOf(day, at) },
        ...record,
        ...fields,
      })),
  );

export const codexSession = (id, cwd, day, steps) =>
  jsonl([
    { timestamp: timeOf(day, 0), type: "session_meta", payload: { id, cwd, timestamp: timeOf(day, 0) } },
    ...steps
      .flatMap(({ prompt, patch }, at) =>
        prompt
          ? { type: "message", role: "user", content: [{ type: "input_text", text: prompt }] }
          : [
              {
                type: "custom_tool_call",
                call_id: `call_${id}${at}`,
                name: "apply_patch",
                input: `*** Begin Patch\n${patch}\n*** End Patch`,
              },
              { type: "custom_tool_call_output", call_id: `call_${id}${at}`, output: "Success." },
            ],
      )
      .map((payload, at) => ({ timestamp: timeOf(day, at), type: "response_item", payload })),
  ]);

export const piSession = (id, cwd, day, steps, fields = {}) =>
  jsonl([
    header({ id, cwd, timestamp: timeOf(day, 0), ...fields }),
    ...chain(
      steps
        .flatMap(({ prompt, tool, args, id: callId }, at) => {
          const call = toolCall(callId ?? `${id}${at}`, tool, args);
          return prompt ? user(prompt) : [assistant([call]), toolResult(call.id, tool, "ok")];
        })
        .map((body, at) => ({ ...body, timestamp: timeOf(day, at) })),
    ),
  ]);
