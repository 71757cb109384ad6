import { join } from "node:path";
import { buildContext, changeReader, sessionTitle, sumTotals, todosSetBy, toolAction } from "@baton/session-format";
import { scratchDir } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { cline as adapter } from "../src/cline/adapter.ts";
import { detectSource, openSession } from "../src/index.ts";
import { kiloTasks } from "../src/kilo/tasks.ts";
import { cline, MS, SESSION } from "./formats/cline.ts";
import { put } from "./stores.ts";
import { bytesOf, expectSound, load, messagesOf, outline, subagentsOf } from "./transcripts.ts";

const { user, reply, use, result, xml, environment, typed, row, session: document } = cline;
const HISTORY = "api_conversation_history.json";
const TASK = `.cline/data/tasks/${MS}`;
const FOLDER = `.cline/data/sessions/${SESSION}`;

const task = (...messages) => load("cline", JSON.stringify([user(typed("go")), ...messages]));
const callsIn = (session) =>
  messagesOf(session, "assistant").flatMap(({ content }) => content.filter(({ type }) => type === "toolCall"));

function changesIn(session) {
  const read = changeReader();
  const changes = [...session.entries()].flatMap((entry) => read(entry, undefined)?.changes ?? []);
  return changes.map(({ path, hunks }) => [path, ...hunks.flatMap(({ after }) => after)]);
}

/** Stores files in one folder of a new home, and opens the first. */
async function stored(folder, files) {
  const home = scratchDir();
  const paths = Object.entries(files).map(([name, value]) =>
    put(join(home, folder, name), typeof value === "string" ? value : JSON.stringify(value, null, 2)),
  );
  const { session, source } = await openSession(paths[0]);
  return { session, source, paths, places: { home, agentDir: join(home, "agent") } };
}

describe("a task", () => {
  it("shows what the model says through a tool as its reply, and each answer as a prompt", async () => {
    const session = await task(
      reply(
        `<thinking>Unsure.</thinking>\n${xml("ask_followup_question", { question: "Which?", options: '["A", "B"]' })}`,
      ),
      user("[ask_followup_question for 'Which?'] Result:", "<answer>\nB\n</answer>", environment()),
      reply(use("c1", "attempt_completion", { result: "Did B." })),
      user(
        "[attempt_completion] Result: Done",
        "The user has provided feedback on the results. Go on.",
        typed("And C", 1),
      ),
    );
    expect(outline(session)).toEqual([
      "user: go",
      "assistant: (Unsure.) Which?\n\n- A\n- B",
      "user: B",
      "assistant: Did B.",
      "user: And C",
    ]);
  });

  it("parts a prompt from the files that it mentions, and keeps only the news of the editor's state", async () => {
    const file = '<file_content path="a.md">\n<task>\nnot this\n</task>\n</file_content>';
    const terminals = "# Inactive Terminals\n## npm test\n### New Output\n2 failed";
    const state = environment(`${terminals}\n\n# Current Working Directory (c:/My Apps/shop) Files`);
    const session = await load(
      "cline",
      JSON.stringify([user(`${typed("read it")}\n\n${file}`, "\n# task_progress RECOMMENDED", state)]),
    );
    expect(outline(session)).toEqual([`injected: ${file}\n${terminals}`, "user: read it"]);
    expect(session.header.cwd).toBe("C:\\My Apps\\shop");
  });

  it("takes the primary folder of a workspace that has several", async () => {
    const roots = "# Workspace Roots\n- web: /srv/web (git)\n- api: /srv/api (git)";
    const state = environment(`${roots}\n\n# Current Working Directory (Primary: api) Files`);
    expect((await task(user(state))).header.cwd).toBe("/srv/api");
  });

  it("takes feedback from a refusal, and none from a file that has such a tag", async () => {
    const quoted = "The user provided this:\n<feedback>\nnot typed\n</feedback>";
    const session = await task(
      reply(use("c1", "read_file", { path: "a.md" }), use("c2", "execute_command", { command: "rm -r x" })),
      user(
        `[read_file for 'a.md'] Result:\n1 | notes\n${quoted}`,
        `[execute_command for 'rm -r x'] Result:\nThe user denied this operation and provided the following feedback:\n${typed("Keep x", 1)}`,
      ),
    );
    expect(messagesOf(session, "user").map(({ content }) => content[0].text)).toEqual(["go", "Keep x"]);
    expect(messagesOf(session, "toolResult")).toMatchObject([{ isError: false }, { details: { declined: true } }]);
  });

  it("reads calls in XML whose content has tags of its own, and leaves prose and a cut call as text", async () => {
    const content = "\n<feed><content>a</content>\n<id>1</id></feed>\n";
    const session = await task(
      reply(`I use <read_file> later.\n${xml("write_to_file", { path: "feed.xml", content })}`),
      user("[write_to_file for 'feed.xml'] Result:\nThe content was successfully saved to feed.xml."),
      reply("<write_to_file>\n<path>b</path>\n<content>half"),
    );
    expect(callsIn(session).map(toolAction)).toEqual([{ kind: "write", path: "feed.xml", content: content.slice(1) }]);
    expect(outline(session)[1]).toMatch(/^assistant: I use <read_file> later\. \[/);
    expect(outline(session)[3]).toContain("half");
  });

  it("gives the edits that worked, and a command's exit code", async () => {
    const diff = (text) =>
      `------- SEARCH\nold\n=======\n${text}\n+++++++ REPLACE\n<<<<<<< SEARCH\ngone\n=======\n>>>>>>> REPLACE`;
    const session = await task(
      reply(
        ...["new", "lost"].map((text) => xml("replace_in_file", { path: "a", diff: diff(text) })),
        use("c", "execute_command", { command: "false" }),
      ),
      user(
        "[replace_in_file for 'a'] Result:\nThe content was successfully saved to a.",
        "[replace_in_file for 'a'] Result:\nThe tool execution failed with the following error:\n<error>\nNo match\n</error>",
        "[execute_command for 'false'] Result:\nCommand failed with exit code 3.\nOutput:\nno",
      ),
    );
    expect(changesIn(session)).toEqual([["a", "new"]]);
    expect(messagesOf(session, "toolResult")[2]).toMatchObject({ content: [{ text: "no" }], details: { exitCode: 3 } });
  });

  it.each([
    ["by place", (index) => ({ conversationHistoryIndex: index })],
    ["in order", () => ({})],
  ])("takes tokens and times from the editor's rows %s, and the model from the metadata", async (_, at) => {
    const request = (ts, index, tokensIn) =>
      row(MS + ts, "api_req_started", { tokensIn, cacheReads: 100, cost: 0.5 }, at(index));
    const { session } = await stored(TASK, {
      [HISTORY]: [user(typed("go")), reply("One."), user(typed("on", 1)), reply("Two.")],
      "ui_messages.json": [
        request(1000, -1, 1),
        row(MS + 2000, "api_req_started", {}, at(1)),
        request(3000, 1, 2),
        row(MS + 4000, "deleted_api_reqs", { tokensIn: 4 }, at(3)),
      ],
      "task_metadata.json": { model_usage: [{ ts: MS + 1001, model_id: "m", model_provider_id: "p" }] },
    });
    expect(messagesOf(session, "assistant").map(({ model, usage }) => [model, usage.input])).toEqual([
      ["m", 1],
      ["m", 2],
    ]);
    expect(sumTotals(session.entries())).toMatchObject({ tokens: { input: 7, cacheRead: 200 }, cost: 1 });
    expect(session.header.timestamp).toBe(new Date(MS + 1000).toISOString());
  });

  it("keeps the whole messages of a file that is cut short, and names a damaged side file", async () => {
    const history = JSON.stringify([user(typed("go")), reply("One."), user(typed("on", 1))]).slice(0, -20);
    const { session } = await stored(TASK, { [HISTORY]: history, "ui_messages.json": "[{" });
    expect(outline(session)).toEqual(["user: go", "assistant: One."]);
    expect(session.problems.map(({ kind }) => kind).sort()).toEqual(["damaged-header", "torn-line"]);
  });

  it("is one session, whose raw files leave out its checkpoints", async () => {
    const files = { [HISTORY]: [user(typed("go"))], "ui_messages.json": [], [`checkpoints/x/${HISTORY}`]: [] };
    const { paths, places } = await stored(TASK, files);
    expect((await adapter.discover(places)).sessions.map(({ locator }) => locator)).toEqual([paths[0]]);
    expect((await adapter.rawFiles(paths[0], places)).map(({ path }) => path)).toEqual(paths.slice(0, 2));
  });

  it("has one name in every editor, and is restored to one in which Cline has run", async () => {
    const store = ".config/Cursor/User/globalStorage/saoudrizwan.claude-dev/tasks";
    const { paths, places } = await stored(`${store}/${MS}`, { [HISTORY]: [user(typed("go"))] });
    const [{ name }] = await adapter.rawFiles(paths[0], places);
    const folderIn = (places) => adapter.folders(places).find((folder) => name.startsWith(folder.name)).path;
    expect(folderIn(places)).toBe(join(places.home, store));
    expect(folderIn({ home: scratchDir() })).toContain("/Code/User/");
  });

  it("is not any array of messages", () => {
    expect(detectSource(bytesOf(JSON.stringify([user("hello")])))).toBeUndefined();
  });
});

describe("a session", () => {
  const prompt = (text) => user(`<user_input mode="act">${text}</user_input>`);
  const FILE = `${SESSION}.messages.json`;
  const read = (...messages) => load("cline", JSON.stringify(document(messages)));

  it("has a call for each command of a batch, and the editor's three kinds of change", async () => {
    const edits = [{ new_text: "one" }, { old_text: "one", new_text: "two" }, { insert_line: 1, new_text: "three" }];
    const session = await read(
      prompt("go"),
      reply(use("c", "run_commands", { commands: ["ls", { command: "git", args: ["push"] }] })),
      user(
        result("c", [
          { query: "ls", result: "a", success: true },
          { query: "git push", result: "[Command exited with code 1]\nno", success: false },
        ]),
      ),
      reply(...edits.map((edit, at) => use(`e${at}`, "editor", { path: "a", ...edit }))),
      ...edits.map((_, at) =>
        user(result(`e${at}`, JSON.stringify({ query: "edit:a", result: "Edited", success: true }))),
      ),
    );
    expectSound(session);
    expect(
      callsIn(session)
        .slice(0, 2)
        .map((call) => toolAction(call).command),
    ).toEqual(["ls", "git push"]);
    expect(messagesOf(session, "toolResult")[1]).toMatchObject({ content: [{ text: "no" }], details: { exitCode: 1 } });
    expect(changesIn(session)).toEqual([
      ["a", "one"],
      ["a", "two"],
      ["a", "three"],
    ]);
  });

  it("tells prompts from notices, and an error from a reply", async () => {
    const session = await read(
      user('<user_input mode="act"><mode_notice>Now act.</mode_notice>go</user_input>', {
        type: "file",
        path: "a",
        content: "b",
      }),
      { ...user("Call a tool."), metadata: { userRunSpan: 0 } },
      user('<user_command slash="team">build</user_command>'),
      { ...reply("Unauthorized"), metadata: { displayOnly: true, displayRole: "error" } },
    );
    expect(outline(session).slice(0, 4)).toEqual([
      "injected: <mode_notice>Now act.</mode_notice>\nContents of a:\nb",
      "user: go",
      "injected: Call a tool.",
      "user: /team build",
    ]);
    expect(messagesOf(session, "assistant")).toMatchObject([{ stopReason: "error", errorMessage: "Unauthorized" }]);
  });

  it("counts cached tokens once, and not those of the task that it carries on", async () => {
    const metrics = { inputTokens: 100, outputTokens: 5, cacheReadTokens: 70 };
    const session = await read(
      user(typed("go"), environment()),
      { ...reply(xml("attempt_completion", { result: "Old." })), metrics },
      prompt("on"),
      { ...reply("New."), metrics },
    );
    expect(outline(session)).toEqual(["user: go", "assistant: Old.", "user: on", "assistant: New."]);
    expect(sumTotals(session.entries()).tokens).toMatchObject({ input: 30, cacheRead: 70, total: 105 });
  });

  it("takes its name, its parent, its compaction and its subagents from the files beside it", async () => {
    const kept = { id: "m4", ...prompt("on") };
    const { session, places } = await stored(FOLDER, {
      [FILE]: document([
        prompt("go"),
        reply(use("c", "spawn_agent", { task: "look" })),
        user(result("c", JSON.stringify({ text: "Seen.", finishReason: "completed" }))),
        kept,
      ]),
      [`${SESSION}.json`]: {
        cwd: "/srv/other",
        prompt: "go",
        metadata: { title: "Mine", fork: { forkedFromSessionId: "first" } },
      },
      [`${SESSION}.compaction.json`]: {
        source_message_count: 4,
        messages: [{ ...user("…"), metadata: { kind: "compaction_summary", summary: "So far." } }, kept],
      },
      "agent_1.messages.json": document([user("look"), reply("Seen.")], { agent: "subagent" }),
    });
    expect([sessionTitle(session), session.header]).toMatchObject([
      "Mine",
      { cwd: "/srv/other", parentSession: "first" },
    ]);
    expect(outline(session)).toEqual(["summary: So far.", "user: on"]);
    expect(messagesOf(session, "toolResult")).toMatchObject([{ content: [{ text: "Seen." }] }]);
    expect(subagentsOf(session)).toMatchObject([{ toolCallId: "c", title: "look" }]);
    expect((await adapter.discover(places)).sessions).toHaveLength(1);
  });
});

describe("a task of Kilo Code", () => {
  it("has Roo Code's edits and todos", async () => {
    const diff = "<<<<<<< SEARCH\n:start_line:3\n-------\nold\n=======\none\n>>>>>>> REPLACE";
    const calls = [
      xml("apply_diff", { path: "a", diff }),
      xml("apply_diff", { args: `<file><path>b</path><diff><content><![CDATA[\n${diff}\n]]></content></diff></file>` }),
      xml("insert_content", { path: "c", line: 1, content: "\ntwo\n" }),
      xml("search_and_replace", { path: "d", search: "old", replace: "three" }),
      use("e", "search_and_replace", { path: "e", operations: [{ search: "old", replace: "four" }] }),
      xml("update_todo_list", { todos: "[x] Read\n- [-] Edit\n[ ] Test" }),
    ];
    const session = await task(reply(...calls), user(...calls.flatMap(() => ["[tool] Result:", "Done."])));
    expect(changesIn(session)).toEqual([
      ["a", "one"],
      ["b", "one"],
      ["c", "two"],
      ["d", "three"],
      ["e", "four"],
    ]);
    expect(todosSetBy(messagesOf(session, "assistant")[0]).map(({ status }) => status)).toEqual([
      "completed",
      "in_progress",
      "pending",
    ]);
  });

  it("has a refusal in JSON, a summary, and cached tokens among the input", async () => {
    const denied = {
      status: "denied",
      message: "The user denied this operation and provided feedback",
      feedback: "No",
    };
    const messages = [
      user(typed("go")),
      reply(use("c", "execute_command", { command: "rm x" })),
      user(result("c", JSON.stringify(denied))),
      { ...reply("So far."), isSummary: true },
    ];
    const { session, source, places } = await stored(".kilocode/cli/global/tasks/t1", {
      [HISTORY]: messages.map((message, at) => ({ ...message, ts: MS + 10 * at })),
      "ui_messages.json": [row(MS - 1, "api_req_started", { apiProtocol: "openai", tokensIn: 100, cacheReads: 70 })],
    });
    expect([source, session.header.id, (await kiloTasks.discover(places)).sessions.length]).toEqual(["kilo", "t1", 1]);
    expect(messagesOf(session, "toolResult")).toMatchObject([{ details: { declined: true } }]);
    expect(messagesOf(session, "user")[1].content).toEqual([{ type: "text", text: "No" }]);
    expect(messagesOf(session, "assistant")[0].usage).toMatchObject({ input: 30, cacheRead: 70 });
    expect(buildContext(session).messages).toMatchObject([{ summary: "So far." }]);
  });
});
