import { type Item, image, type Json, type Protocol, type Reply, type Rule, SIGNATURE, TOKENS } from "./protocol.ts";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/webp"];
/** The second is the API's stand-in for a call that no Gemini model made. */
const SIGNATURES = [undefined, SIGNATURE, "skip_thought_signature_validator"];

const namesOf = (turn: Json, kind: string): string[] =>
  (turn?.parts ?? []).flatMap((part: Json) => part[kind]?.name ?? []);

/** Google's generateContent API. */
export const gemini: Protocol = {
  path: /:(streamG|g)enerateContent$/,

  read(body, rule) {
    const items: Item[] = (body.systemInstruction?.parts ?? []).map(({ text }: Json) => ({ role: "system", text }));
    rule(body.contents.at(-1)?.role === "user", "the last turn is not the user's");
    for (const [at, turn] of body.contents.entries()) {
      const before = body.contents[at - 1];
      rule(turn.role === "user" || turn.role === "model", `bad role ${turn.role}`);
      rule(turn.parts?.length > 0, "a turn has no parts");
      const [due, given] = [namesOf(before, "functionCall"), namesOf(turn, "functionResponse")];
      rule(due.join() === given.join(), `calls [${due}] are followed by responses [${given}]`);
      rule(namesOf(turn, "functionCall").length === 0 || before?.role === "user", "a call does not follow a user turn");
      for (const part of turn.parts ?? [])
        items.push(...readPart(part, turn.role === "model" ? "assistant" : "user", rule));
    }
    const declared = (body.tools ?? []).flatMap((tool: Json) => tool.functionDeclarations ?? []);
    return { items, tools: new Map(declared.map((tool: Json) => [tool.name, tool.parametersJsonSchema])) };
  },

  whole: response,
  events: (reply) => [response(reply)],
};

function readPart(part: Json, role: "user" | "assistant", rule: Rule): Item[] {
  const { functionCall: call, functionResponse: result, inlineData } = part;
  rule(SIGNATURES.includes(part.thoughtSignature), "a thought signature is corrupt");
  if (inlineData) return [image(inlineData.data, inlineData.mimeType, IMAGE_TYPES, rule)];
  if (call) {
    rule(/^[A-Za-z_][\w.:-]{0,63}$/.test(call.name), `bad function name ${call.name}`);
    return [{ role: "call", id: call.id, name: call.name, args: call.args }];
  }
  if (result) {
    rule(result.response?.constructor === Object, "a function's response is not an object");
    return [{ role: "result", id: result.id, text: result.response.output ?? result.response.error }];
  }
  rule(part.text, "a part is empty");
  return part.thought ? [] : [{ role, text: part.text }];
}

function response({ text, call }: Reply): Json {
  const parts = [...(text ? [{ text }] : []), ...(call ? [{ functionCall: call, thoughtSignature: SIGNATURE }] : [])];
  return {
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP", index: 0 }],
    usageMetadata: {
      promptTokenCount: TOKENS.input,
      candidatesTokenCount: TOKENS.output,
      totalTokenCount: TOKENS.input + TOKENS.output,
    },
  };
}
