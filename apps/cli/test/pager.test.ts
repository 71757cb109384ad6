import { describeWith, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { sandbox } from "./support/sandbox.ts";
import { terminal } from "./support/terminal.ts";

describeWith("tmux", "show in a terminal", () => {
  it.each([
    // The title repeats the first prompt.
    ["a pager that reads it all", 'echo "$LESS"; grep -c "prompt [0-9]"', /^-R FX\n2001\n/],
    ["a pager that is left early", "head -c 1 >/dev/null; echo left", /^left\n/],
    ["no pager, if the shell finds none", "no-such-pager", /prompt 1999/],
  ])("goes through %s", async (_, PAGER, shown) => {
    const box = sandbox();
    box.store(
      "aaaa1111",
      Array.from({ length: 2000 }, (_, at) => user(`prompt ${at} ${"word ".repeat(15)}`)),
    );
    const pane = await terminal(box, ["show", "aaaa"], { env: { PAGER } });
    expect(await pane.exits(0)).toMatch(shown);
  });
});
