import { buildContext, CUSTOM_TYPES, parseSession, sessionLabels, subagentOf } from "@baton/session-format";
import {
  arbitraryEntries,
  assistant,
  bash,
  chain,
  message,
  text,
  toolCall,
  toolResult,
  user,
} from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { redactSession, selectShareable } from "../src/index.ts";
import { sessionOf, textOf } from "./sessions.ts";

const excluded = (fields = {}) => ({ ...bash("cat PRIVATE", "PRIVATE", { excludeFromContext: true }), ...fields });
const signed = [
  { type: "thinking", thinking: "shown", thinkingSignature: "PRIVATE" },
  { ...text("shown"), textSignature: "PRIVATE" },
  { ...toolCall("c", "task"), thoughtSignature: "PRIVATE" },
  { type: "redactedThinking", data: "PRIVATE" },
];
const EVERY_KIND = [
  user("shown"),
  excluded(),
  { type: "label", targetId: "e2", label: "PRIVATE" },
  message("pythonExecution", { code: "PRIVATE", output: "PRIVATE", excludeFromContext: true }),
  { type: "custom", customType: "state", data: "PRIVATE" },
  { type: "custom_message", customType: "hint", content: "PRIVATE", display: false },
  { type: "custom_message", customType: CUSTOM_TYPES.injected, content: "PRIVATE", display: true },
  { type: "custom_message", customType: "note", content: "shown", display: true, details: "PRIVATE" },
  message("hookMessage", { customType: "hint", content: "PRIVATE", display: false }),
  message("custom", { customType: "note", content: "shown", display: true, details: "PRIVATE" }),
  { type: "credential_pin", hash: "PRIVATE" },
  assistant(signed, { responseId: "PRIVATE", providerPayload: { items: ["PRIVATE"] } }),
  toolResult("c", "task", "shown", { details: { messages: [{ content: signed }] } }),
  { type: "compaction", summary: "shown", fromHook: true, details: "PRIVATE", preserveData: "PRIVATE" },
  { type: "from_the_future", note: "shown" },
];
const count = (haystack: string, needle: string) => haystack.split(needle).length - 1;

it.each([false, true])("leaves out what is private and nothing else (allBranches: %s)", (allBranches) => {
  const subagent = { type: "custom", customType: CUSTOM_TYPES.subagent, data: { entries: chain(EVERY_KIND) } };
  const source = sessionOf([...EVERY_KIND, subagent], {
    origin: { source: "codex", path: "/PRIVATE" },
    parentSession: "/PRIVATE/a.jsonl",
  });
  const shared = selectShareable(source, { allBranches });
  expect(textOf(shared)).not.toContain("PRIVATE");
  expect(count(textOf(shared), "shown")).toBe(count(textOf(source), "shown"));
  expect(subagentOf(shared.entry(shared.nodes.at(-1))).entries).toHaveLength(7);
  expect(shared.header.origin).toEqual({ source: "codex" });
});

it("keeps abandoned branches only when asked, and the leaf either way", () => {
  const source = sessionOf([
    user("root"),
    assistant("kept"),
    { ...assistant("abandoned"), parentId: "e1" },
    { type: "label", targetId: "e2", label: "good" },
    excluded({ parentId: "e2" }),
  ]);
  const [branch, all] = [selectShareable(source), selectShareable(source, { allBranches: true })];
  expect([textOf(branch).includes("abandoned"), textOf(all).includes("abandoned")]).toEqual([false, true]);
  for (const shared of [branch, all]) {
    expect(buildContext(shared).messages).toMatchObject([{ content: "root" }, { content: [{ text: "kept" }] }]);
    expect([...sessionLabels(shared)]).toEqual([["e2", "good"]]);
  }
});

it("shares only the current name and labels", () => {
  const named = (name: string) => [
    { type: "session_info", name },
    { type: "title_change", title: name, previousTitle: "PRIVATE" },
    { type: "label", targetId: "e1", label: name },
  ];
  const source = sessionOf([user("hi"), ...named("PRIVATE"), ...named("now")], { title: "PRIVATE" });
  const shared = selectShareable(source, { allBranches: true });
  expect(textOf(shared)).not.toContain("PRIVATE");
  expect([shared.header.title, ...sessionLabels(shared).values()]).toEqual(["now", "now"]);
});

it("does not show text that a context edit took back", () => {
  const edit = (targetId: string, content?: string) => ({
    type: "context_edit",
    targetId,
    replacement: content ? { content } : null,
  });
  const source = sessionOf([
    user("PRIVATE"),
    toolResult("c", "read", "PRIVATE", { details: "PRIVATE" }),
    edit("e1", "PRIVATE"),
    edit("e1"),
    edit("e2", "PRIVATE"),
    edit("e2", "trimmed"),
  ]);
  expect(textOf(selectShareable(source))).not.toContain("PRIVATE");
  expect(buildContext(selectShareable(source)).messages).toMatchObject([{ content: [text("trimmed")] }]);
});

it("gives a sound session with the same context, less what was excluded and the instructions", () => {
  const isShown = ({ excludeFromContext, role }) => !excludeFromContext && role !== "system" && role !== "developer";
  const visible = (session) => buildContext(session).messages.filter(isShown);
  fc.assert(
    fc.property(arbitraryEntries(), fc.boolean(), fc.nat(3), (entries, allBranches, phase) => {
      const hide = (entry, at: number) =>
        entry.type === "message" && at % 4 === phase ? { ...entry, ...excluded() } : entry;
      // Only messages can be edited.
      const editable = new Set(entries.filter((entry) => entry.type === "message").map((entry) => entry.id));
      const sound = (entry) =>
        entry.type === "context_edit" && !editable.has(entry.targetId) ? { ...entry, type: "other" } : entry;
      const source = sessionOf(entries.map(hide).map(sound));
      const shared = textOf(redactSession(selectShareable(source, { allBranches })).session);
      const reread = parseSession(Buffer.from(shared));
      expect(shared).not.toContain("PRIVATE");
      expect(reread.problems).toEqual([]);
      expect(visible(reread)).toEqual(visible(source));
      for (const entry of reread.entries()) {
        const target = entry.type === "other" ? undefined : (entry.firstKeptEntryId ?? entry.targetId);
        if (target) expect(reread.node(target)).toBeDefined();
      }
    }),
    { numRuns: 200 },
  );
});
