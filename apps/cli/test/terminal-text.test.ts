import { stripVTControlCharacters } from "node:util";
import { assistant, bash, toolCall, toolResult, user } from "@baton/test-support";
import { visibleWidth } from "@earendil-works/pi-tui";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Chat } from "../src/tui/chat/chat.ts";
import { markdownDrawer } from "../src/tui/chat/markdown.ts";
import { textBlock } from "../src/tui/chat/message-blocks.ts";

const pieces = [
  "\x1b",
  "[31m",
  "]0;",
  "\x07",
  "\x9b",
  "\r",
  "\n",
  "\t",
  "漢字",
  "😀",
  "a\u0301",
  "**",
  "`",
  "> ",
  "- ",
  "|",
  "word ",
];
const anyText = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));

it("draws any text within the width, with no control character but its own styles", () => {
  fc.assert(
    fc.property(anyText, fc.integer({ min: 1, max: 70 }), fc.boolean(), (text, width, expanded) => {
      const calls = [toolCall("a", text, { text }), toolCall("b", "edit", { path: text, oldText: "", newText: text })];
      const reply = assistant([{ type: "thinking", thinking: text }, { type: "text", text }, ...calls]);
      const entries = [user(text), reply, toolResult("a", text, text), bash(text, text)];
      const chat = new Chat();
      chat.replace(
        textBlock(text),
        entries.map((entry) => entry.message),
      );
      if (expanded) chat.toggleExpanded();
      for (const line of chat.render(width)) {
        expect(visibleWidth(line)).toBeLessThanOrEqual(width);
        expect(line.replaceAll("\x1b[", "§").replace(/§[\d;]+m/g, "")).not.toMatch(/[\p{Cc}§]/u);
      }
    }),
  );
});

it.each([
  ["deep quotes", "> ".repeat(100)],
  ["many delimiters", "*a\n".repeat(5000)],
  ["a wide table", `${"|a".repeat(1500)}\n${"|-".repeat(1500)}\n${"|b\n".repeat(1500)}`],
  ["one long line", "😀".repeat(20_000)],
])("shows Markdown with %s as plain text, all of it", (_name, hard) => {
  const draw = (text) => stripVTControlCharacters(markdownDrawer()(text, 80).join("")).replace(/\s/g, "");
  expect(draw("**bold**")).toBe("bold");
  expect(draw(`**bold**\n\n${hard}`)).toBe(`**bold**${hard.replace(/\s/g, "")}`);
});
