import { assistant, chain, toolCall, toolResult } from "@baton/test-support";
import { expect, it } from "vitest";
import { changedLines, changeReader } from "../src/index.ts";

/** Each changed line as `path +text` or `path -text`. */
function changed(name, args, result = {}, output = "ok", earlier = [], id = "c1") {
  const read = changeReader();
  const entries = chain([...earlier, assistant([toolCall(id, name, args)]), toolResult(id, name, output, result)]);
  const { changes = [] } = entries.map((entry) => read(entry, 0)).at(-1) ?? {};
  return changes.flatMap(({ path, hunks }) =>
    hunks.flatMap(({ before, after }) => [
      ...before.filter((_, at) => changedLines(before, after)[at]).map((line) => `${path} -${line}`),
      ...after.filter((_, at) => changedLines(after, before)[at]).map((line) => `${path} +${line}`),
    ]),
  );
}

const PATCH =
  "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@ def f\n keep\n-old\n+new\n*** Add File: c\n+one\n*** End Patch";
const PATCHED = ["b -old", "b +new", "c +one"];
const SWAP = ["a -old", "a +new"];

it.each([
  ["Edit", { file_path: "a", old_string: "keep\nold", new_string: "keep\nnew" }, undefined, SWAP],
  [
    "Edit",
    { file_path: "a", old_string: "1", new_string: "2" },
    { patch: "@@ -1 +1 @@\n-x = 1\n+x = 2" },
    ["a -x = 1", "a +x = 2"],
  ],
  [
    "Write",
    { file_path: "a", content: "keep\nnew" },
    { patch: "--- a\n+++ a\n@@ -1,2 +1,2 @@\n keep\n-old\n+new" },
    SWAP,
  ],
  ["edit", { path: "a", oldText: "o", newText: "n" }, { diff: "    ...\n  9 keep\n-10 old\n+10 new" }, SWAP],
  [
    "edit",
    { input: "…" },
    {
      perFileResults: [
        { path: "a", diff: "-1|old\n+1|new" },
        { path: "b", diff: "+1|no", isError: true },
      ],
    },
    SWAP,
  ],
  ["replace", { file_path: "a", old_string: "old", new_string: "new" }, undefined, SWAP],
  ["create", { path: "a", file_text: "one\r\ntwo\r\n" }, undefined, ["a +one", "a +two"]],
  ["mcp__files__edit_file", { path: "a", edits: [{ oldText: "old", newText: "new" }] }, undefined, SWAP],
  ["NotebookEdit", { notebook_path: "a", new_source: "new" }, undefined, ["a +new"]],
  ["apply_patch", { input: PATCH }, undefined, PATCHED],
  [
    "exec",
    {
      input: `const p = ${JSON.stringify(PATCH)}; await tools.apply_patch(p); tools.exec_command({cmd: "echo x > d"})`,
    },
    undefined,
    [...PATCHED, "d +x"],
  ],
  ["Read", { file_path: "a" }, undefined, []],
])("reads %s %j", (name, args, details, expected) => {
  expect(changed(name, args, { details })).toEqual(expected);
});

it.each([
  ["mkdir -p src && cd src && cat > 'a b' <<'EOF'\nit's > $x\nEOF\nls", ["src/a b +it's > $x"]],
  ["cat <<EOF >> a\n\\$x\nEOF\ncat <<-END | sudo tee b >/dev/null\n\ttwo\n\tEND", ["a +$x", "b +\ttwo"]],
  [`echo "one" >> a; printf '%s\\n' two three > b 2>&1`, ["a +one", "b +two", "b +three"]],
  [`cd x && apply_patch <<'P'\n${PATCH}\nP`, PATCHED.map((line) => `x/${line}`)],
  ["git apply <<'E'\ndiff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-old\n+new\nE", SWAP],
  ["sed -i '' 's/old/new/g' a", SWAP],
  ["perl -0pi -e 's|old|new|' a", SWAP],
  ["sed -i '/x/a\\new' a", ["a +new"]],
  [
    "python3 - <<'PY'\n# don't\np = Path('a.py')\nold = '''keep\nold'''\nnew = '''keep\nnew'''\np.write_text(p.read_text().replace(old, new))\nprint('done')\nPY",
    ["a.py -old", "a.py +new"],
  ],
  [`node -e "fs.writeFileSync('a.js', 'one\\ntwo', 'utf8')"`, ["a.js +one", "a.js +two"]],
  ["@'\nnew\n'@ | Set-Content -Path a", ["a +new"]],
  [`git commit -m "$(cat <<'EOF'\nA subject > b\nEOF\n)"`, []],
  ["python3 - <<'PY'\nprint(open('a.py').read().replace('old', 'new'))\nPY", []],
  ["sed -n 's/old/new/p' a; grep -i old a > found; echo oops >&2; echo no > /dev/null; cat <<E\ntext\nE", []],
])("reads the script %j", (command, expected) => {
  expect(changed("Bash", { command })).toEqual(expected);
});

it("takes nothing from a call that failed, was declined or was copied by a hand-off", () => {
  const args = { path: "a", content: "new" };
  expect(changed("write", args, { isError: true })).toEqual([]);
  expect(changed("write", args, { isError: true, details: { declined: true } })).toEqual([]);
  expect(changed("write", args, {}, "ok", [], "baton_1")).toEqual([]);
});

it("keeps what a script wrote before a later command failed", () => {
  const failed = { isError: true, details: { exitCode: 1 } };
  const write = "cat > a <<E\nnew\nE";
  expect(changed("Bash", { command: `${write}\nnpm test` }, failed, "1 test failed")).toEqual(["a +new"]);
  expect(changed("Bash", { command: `${write}\nnpm test` }, failed, "bash: a: Permission denied")).toEqual([]);
  expect(changed("Bash", { command: write }, failed)).toEqual([]);
});

it("does not take the lines that a session read and wrote back for its own", () => {
  const earlier = [
    assistant([toolCall("r", "Read", { file_path: "a" })]),
    toolResult("r", "Read", "  1→keep\n  2→old"),
  ];
  expect(changed("Write", { file_path: "a", content: "keep\nnew" }, {}, "ok", earlier)).toEqual(SWAP);
});
