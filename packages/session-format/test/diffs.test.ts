import { assistant, chain, toolCall, toolResult } from "@baton/test-support";
import { expect, it } from "vitest";
import { changeReader, diffLines, namedPaths, patchFiles, recordedDiffs, toolAction } from "../src/index.ts";

const shown = (lines) => lines.map(({ sign, number = "", text }) => `${sign}${number}:${text}`);

it.each([
  [
    {
      patch:
        "Index: a\n--- a\n+++ a\n@@ -7,2 +9,2 @@ f()\n keep\n-old\n\\ No newline\n+new\n@@ -20 +22 @@\n--- sql\n+++ i\n",
    },
    [" 9:keep", "-8:old", "+10:new", "@:", "-20:-- sql", "+22:++ i"],
  ],
  [{ diff: "    ...\n  9 keep\n-10 old\n    ...\n+30\n    ..." }, [" 9:keep", "-10:old", "@:", "+30:"]],
  [{ diff: "@@ -1 +1 @@\n-1|old\n+1|new" }, ["-1:old", "+1:new"]],
  [{ diff: "no diff at all" }, []],
])("reads the recorded diff %j", (details, lines) => {
  expect(recordedDiffs(details, "a").flatMap((file) => shown(file.lines))).toEqual(lines);
});

it("reads a patch's files, and keeps a line that has no sign", () => {
  const patch =
    "*** Begin Patch\r\n*** Update File: a\r\n*** Move to: b\r\n@@ def f\r\n-x\r\nstray\r\n*** End of File\r\n\r\n*** Delete File: c\r\n*** End Patch";
  expect(patchFiles(patch).map(({ diff, ...file }) => ({ ...file, lines: shown(diffLines(diff)) }))).toEqual([
    { verb: "Update", path: "a", movedTo: "b", lines: ["@:def f", "-:x", "@:stray"] },
    { verb: "Delete", path: "c", lines: [] },
  ]);
});

it("names files from the folder that a call ran in, both ends of a move, and those of calls that share an id", () => {
  const move = "*** Begin Patch\n*** Update File: a\n*** Move to: ../b\n*** End Patch";
  const calls = [
    toolCall("1", "shell", { command: ["apply_patch", move], workdir: "/srv/app/sub" }),
    toolCall("1", "bash", { command: "echo x > ./c; echo x > /d; echo x > $e", cwd: "docs" }),
  ];
  const read = changeReader();
  const entries = chain([assistant(calls), toolResult("1", "shell", "ok"), toolResult("1", "bash", "ok")]);
  expect(entries.flatMap((entry) => read(entry, 0) ?? []).map(namedPaths)).toEqual([
    ["/srv/app/sub/a", "/srv/app/b"],
    ["docs/c", "/d"],
  ]);
});

it.each([null, 7, "shell", [], { kind: 1 }, { kind: "read", path: "constructor" }, { kind: "read", path: {} }])(
  "takes a call with the odd meaning %j for an unknown one",
  (meaning) => expect(toolAction({ name: "peek", arguments: { doc: "a" }, meaning })).toEqual({ kind: "other" }),
);
