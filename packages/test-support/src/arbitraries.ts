import fc from "fast-check";
import { assistant, bash, chain, message, text, toolCall, toolResult, user } from "./builders.ts";

type Fields = Record<string, unknown>;

const words = fc.oneof(
  fc.string({ unit: "grapheme", minLength: 1, maxLength: 20 }),
  fc.constantFrom('say "hi" \\', "a\u2028b\r\n", '{"type":"message","id":"x","parentId":null}', "}{", "日本語\0"),
);

const seed = fc.record({ kind: fc.nat(17), words, target: fc.nat(), branches: fc.nat(5), parent: fc.nat() });

function body(kind: number, value: string, ancestors: Fields[], target: number): Fields {
  const targetId = ancestors[target % ancestors.length]?.id;
  const kinds: (Fields | false)[] = [
    assistant(value),
    assistant([{ type: "thinking", thinking: value }, toolCall("call", "bash", { command: value })]),
    toolResult("call", "bash", value),
    bash("ls", value),
    message("system", { content: value }),
    message("hologram", { frames: [value] }),
    { type: "model_change", provider: "p", modelId: value },
    { type: "thinking_level_change", thinkingLevel: value },
    { type: "custom_message", customType: "note", content: value, display: true },
    { type: "session_info", name: value },
    { type: "from_the_future", payload: { value } },
    !!targetId && { type: "label", targetId, label: value },
    !!targetId && { type: "compaction", summary: value, firstKeptEntryId: targetId, tokensBefore: 9 },
    !!targetId && { type: "context_edit", targetId, replacement: target % 2 ? null : { content: [text(value)] } },
  ];
  return kinds[kind] || user(value);
}

/** Linked entries of every type, with branches, as a writer could have produced them. */
export const arbitraryEntries = (minLength = 1): fc.Arbitrary<Fields[]> =>
  fc.array(seed, { minLength, maxLength: 30, size: "max" }).map((seeds) => {
    const paths: Fields[][] = [];
    for (const [index, { kind, words, target, branches, parent }] of seeds.entries()) {
      const ancestors = (branches === 0 ? paths[parent % index] : paths.at(-1)) ?? [];
      const links = { id: `e${index + 1}`, parentId: ancestors.at(-1)?.id ?? null };
      paths.push([...ancestors, { ...body(kind, words, ancestors, target), ...links }]);
    }
    return chain(paths.map((path) => path.at(-1) as Fields));
  });
