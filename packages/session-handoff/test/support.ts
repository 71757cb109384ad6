import { contentText, parseSession } from "@baton/session-format";
import { assistant, sessionText, toolCall, toolResult } from "@baton/test-support";
import { fitHistory } from "../src/index.ts";

/** A target's tools that are named for their action, and take its fields as they are. */
const toolsFor = (...kinds) =>
  Object.fromEntries(kinds.map((name) => [name, ({ kind, ...args }) => ({ name: kind, args })]));

export const TARGETS = {
  whole: { tools: { ...toolsFor("shell", "read", "write", "edit", "plan"), oneReplacementPerEdit: true } },
  planless: { tools: toolsFor("shell", "read", "write", "edit") },
  shellOnly: { tools: toolsFor("shell"), refusedImageTypes: ["image/png"] },
};

export const OPTIONS = {
  from: { agent: "pi", id: "5e55105e55105e55", show: ["5e55105e55105e55"] },
  shellWord: (word) => (/^[\w./-]+$/.test(word) ? word : `'${word}'`),
};

export const fitted = (bodies, target = "whole", maxTokens = 100_000) =>
  fitHistory(parseSession(sessionText(bodies)), { ...OPTIONS, to: TARGETS[target], maxTokens });

export const use = (id, name, args, output = "ok", fields = {}) => [
  assistant([toolCall(id, name, args)]),
  toolResult(id, name, output, fields),
];

export const injected = (content, details) => ({
  type: "custom_message",
  customType: "baton.injected",
  content,
  display: true,
  details,
});

export const callsIn = (parts) => parts.flatMap((part) => part.calls ?? []);

export const textOf = (part) => part.text ?? contentText(part.content);

export const noteOf = (parts) => textOf(parts.at(-1));

export const stateOf = (parts) => JSON.parse(/<baton-state>(.*)<\/baton-state>/s.exec(noteOf(parts))[1]);
