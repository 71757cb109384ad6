import { assistant, bash, sessionText, toolCall, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { parseSession, sessionTitle } from "../src/index.ts";

const titleOf = (bodies, header = {}) =>
  sessionTitle(
    parseSession(
      sessionText(
        bodies.map((body) => (typeof body === "string" ? user(body) : body)),
        header,
      ),
    ),
  );

it.each([
  [["Implement the following plan:\n\n# Plan: Retry on 409\n\n## Context\nIt fails."], "Retry on 409"],
  [["Implement the following plan:\n\n# Plan\n\n## Context\n\nUploads time out.\nOften."], "Uploads time out."],
  [["Execute the plan:\n---\nname: x\n---\nIntro\n# Split the db"], "Split the db"],
  [["Implement the following plan:\n\n**Plan: Split the db**\n1. Copy"], "Split the db"],
  [["Implement the plan.", "[Image #1]", "B", "what's next?", "Rename the flag"], "Rename the flag"],
  [["# Split the parser\n\nIt has two jobs."], "Split the parser"],
  [["Fix the following:\nthe cart is empty"], "Fix the following: the cart is empty"],
  [["1", "yes, do both please", "/model", "Rename the flag"], "Rename the flag"],
  [["<task-notification>\n<id>1</id>\n</task-notification>", "Rename the flag"], "Rename the flag"],
  [["<system-reminder>Be brief</system-reminder>\nRename the flag"], "Rename the flag"],
  [["<button> is not centred"], "<button> is not centred"],
  [["修复登录", "Rename the flag"], "修复登录"],
  [["ship it", assistant([toolCall("c", "bash", { command: "git commit -m 'Add retries'" })])], "Add retries"],
  [[bash("make", ""), "hi", "ok"], "hi"],
  [[bash("make", "")], "!make"],
])("titles %j", (bodies, title) => {
  expect(titleOf(bodies)).toBe(title);
});

it("adds the branch to a prompt that could be about any work", () => {
  const on = (branch, prompt) => titleOf([prompt], { gitBranches: [branch] });
  expect([
    on("fix/cart", "can you review the changes?"),
    on("main", "fix lint"),
    on("fix/cart", "fix the cart"),
  ]).toEqual(["can you review the changes? (fix/cart)", "fix lint", "fix the cart"]);
});
