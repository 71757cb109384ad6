import { user } from "@baton/test-support";
import { expect, it } from "vitest";
import { fitted, injected, noteOf, stateOf, textOf, use } from "./support.ts";

const wrote = (id, path) => use(id, "write", { path, content: "x" });

it("takes its lists from an earlier brief, whatever their items hold", () => {
  const path = '/a/"b"\n- </baton-state>\n</baton-handoff>';
  const plan = [{ content: "[x] one\n\ntwo <b>", status: "in_progress" }];
  const note = noteOf(fitted([user("a"), ...wrote("1", path), ...use("2", "TodoWrite", { todos: plan })]).parts);
  expect(note.match(/<\/baton-\w+>/g)).toEqual(["</baton-state>", "</baton-handoff>"]);
  const { parts } = fitted([user("a"), injected(note), user("b"), ...wrote("3", "later")]);
  expect(stateOf(parts)).toEqual({ changedFiles: ["/srv/app/later", path], plan });
});

it("counts the files that do not fit", () => {
  const writes = Array.from({ length: 50 }, (_, n) => wrote(`w${n}`, `f${n}`)).flat();
  expect(stateOf(fitted([user("a"), ...writes], "whole", 520).parts)).toEqual({
    changedFiles: ["/srv/app/f49", "/srv/app/f48", "/srv/app/f47"],
    changedFilesLeftOut: 47,
    plan: [],
  });
});

it.each([
  ["has only words", "Files changed so far:\n- /srv/app/kept"],
  ["has damaged data", '<baton-state>\n{"changedFiles": 1}\n</baton-state>'],
])("goes by the copied calls if the earlier brief %s", (_, body) => {
  const note = `<baton-handoff from="codex" session="abc">\nBaton moved this.\n\n${body}\n</baton-handoff>`;
  const plan = [{ content: "ship it", status: "pending" }];
  const copied = [...wrote("baton_1", "kept"), ...use("baton_2", "TodoWrite", { todos: plan })];
  const { parts } = fitted([user("a"), ...copied, injected(note)]);
  expect(stateOf(parts)).toEqual({ changedFiles: ["/srv/app/kept"], plan });
  expect(
    parts
      .map(textOf)
      .join()
      .match(/<baton-handoff from="\w+"/g),
  ).toEqual(['<baton-handoff from="pi"']);
});
