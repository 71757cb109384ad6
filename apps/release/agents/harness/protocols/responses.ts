import {
  distinct,
  type Item,
  image,
  type Json,
  type Protocol,
  type Reply,
  type Rule,
  SIGNATURE,
  TOKENS,
} from "./protocol.ts";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const ID_PREFIXES: Record<string, string> = {
  message: "msg",
  function_call: "fc",
  custom_tool_call: "ctc",
  reasoning: "rs",
};

/** OpenAI's Responses API. */
export const responses: Protocol = {
  path: /\/v1\/responses$/,

  read(body, rule) {
    const items: Item[] = body.instructions ? [{ role: "system", text: body.instructions }] : [];
    const open = new Map<string, string>();
    for (const item of body.input) {
      const { type = "message", id, call_id } = item;
      rule(!id || (id.startsWith(ID_PREFIXES[type] ?? "") && id.length <= 64), `bad id ${id} on a ${type}`);
      if (type === "function_call" || type === "custom_tool_call") {
        rule(/^.{1,64}$/.test(call_id), `bad call_id ${call_id}`);
        rule(/^[\w-]{1,64}$/.test(item.name), `bad tool name ${item.name}`);
        rule(typeof (item.arguments ?? item.input) === "string", "a call's input is not a string");
        open.set(call_id, type);
        items.push({ role: "call", id: call_id, name: item.name, args: item.input ?? JSON.parse(item.arguments) });
      } else if (type === "function_call_output" || type === "custom_tool_call_output") {
        rule(`${open.get(call_id)}_output` === type, `no call found for the output ${call_id}`);
        open.delete(call_id);
        const parts = readContent(item.output, "user", rule);
        const text = parts.flatMap((part) => ("text" in part ? [part.text] : [])).join("\n");
        items.push({ role: "result", id: call_id, text }, ...parts.filter((part) => part.role === "image"));
      } else if (type === "message") items.push(...readContent(item.content, item.role, rule));
      else if (type === "reasoning") rule(item.encrypted_content === SIGNATURE, "reasoning cannot be decrypted");
    }
    rule(open.size === 0, `no output found for the calls [${[...open.keys()]}]`);
    rule(distinct(items.flatMap((item) => (item.role === "call" ? [item.id] : []))), "call ids repeat");
    const offered = [body, ...body.input]
      .flatMap((holder: Json) => holder.tools ?? [])
      .flatMap((tool: Json) => tool.tools ?? [tool]);
    return { items, tools: new Map(offered.map((tool: Json) => [tool.name ?? tool.type, tool.parameters])) };
  },

  whole: response,

  events(reply, serial) {
    const whole = response(reply, serial);
    return [
      { type: "response.created", response: { id: whole.id } },
      ...whole.output.map((item: Json, output_index: number) => ({
        type: "response.output_item.done",
        output_index,
        item,
      })),
      { type: "response.completed", response: whole },
    ];
  },
};

function readContent(content: Json, sender: string, rule: Rule): Item[] {
  const role = sender === "user" || sender === "assistant" ? sender : "system";
  if (typeof content === "string") return [{ role, text: content }];
  rule(content.length > 0, "a message has no content");
  return content.map((part: Json): Item => {
    const types = role === "assistant" ? ["output_text", "refusal"] : ["input_text", "input_image"];
    rule(types.includes(part.type), `${part.type} in a message of the ${sender}`);
    if (part.type !== "input_image") return { role, text: part.text };
    const [start, data = ""] = part.image_url.split(";base64,");
    return image(data, start.replace("data:", ""), IMAGE_TYPES, rule);
  });
}

function response({ text, call, inputTokens = TOKENS.input }: Reply, serial: number): Json {
  const output: Json[] = [];
  if (text)
    output.push({
      type: "message",
      id: `msg_mock${serial}`,
      role: "assistant",
      content: [{ type: "output_text", text }],
    });
  if (call) {
    const { name, args } = call;
    const form =
      typeof args === "string"
        ? { type: "custom_tool_call", input: args }
        : { type: "function_call", arguments: JSON.stringify(args) };
    output.push({ ...form, call_id: `call_mock${serial}`, name });
  }
  const usage = {
    input_tokens: inputTokens,
    output_tokens: TOKENS.output,
    total_tokens: inputTokens + TOKENS.output,
  };
  return { id: `resp_mock${serial}`, status: "completed", output, usage };
}
