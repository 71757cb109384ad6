import { contentText, type Message, type ToolCall, toolAction, withoutHarnessText } from "@baton/session-format";
import { searchableTexts } from "../search/searchable.ts";
import type { Kind, Passage } from "./blocks.ts";
import type { PlacedEntry } from "./placed-entries.ts";

type Text = [kind: Kind | NonNullable<Passage["part"]>, role: string, text: string];

const COMMIT = /\b(?:git\b[^\n;&|]{0,200}? commit|gh pr (?:create|edit))\b/;
/** A command's searches, each as far as the next command. */
const SEARCH_COMMAND =
  /(?<=^|[\s;&|(/])(?:baton(?:\.js)? (?:\S+ ){0,4}?(?:--)?search|rg|[ef]?grep) (?:"[^"\n]*"|'[^'\n]*'|[^\n;&|])*/;
const SEARCH_TOOL = /^(grep|grep_search|search_file_content)$|search_sessions$/i;
/** These answer with the text of other sessions. */
const RECALL_COMMAND = /\bbaton(?:\.js)? (?:\S+ ){0,4}?(?:--)?(?:search|list|show|blame)\b/;
const RECALL_TOOL = /(search_sessions|list_sessions|read_session)$/;
/** Some agents call their tools from a script. */
const RECALL_SCRIPT = /^.{0,200}\btools\.\w*(?:search_sessions|list_sessions|read_session)\(/s;
/** A pipe or a test runner hides a command's exit status. */
const FAILING = /\b(?:[Ee]rror:|ERROR|FAIL|[Ff]atal:|panic:|Traceback)|\w(?:Error|Exception):/;
const PATH_LINE = /^\s*\S+\s*$|[/\\][\w.-]*$|\w\.[a-z]\w{0,4}$/;
const SAMPLED_LENGTH = 800;

/** Sorts each string of a session's entries by how much a match in it says about the session. */
export class PassageReader {
  /** What the calls that wait for their results do, by id. */
  readonly #calls = new Map<string, "recall" | "shell" | "read">();
  #position = -1;
  #order = 0;

  *read(placed: PlacedEntry): Generator<[Kind, Passage]> {
    const { position, entryId } = placed;
    if (position !== this.#position) this.#order = 0;
    this.#position = position;
    for (const [kind, role, text] of this.#textsOf(placed)) {
      // macOS writes file names decomposed, and keyboards write them composed.
      const part = kind === "prompt" || kind === "thinking" ? kind : undefined;
      yield [
        part ? "said" : (kind as Kind),
        { position, order: this.#order++, entryId, role, part, text: text.normalize() },
      ];
    }
  }

  #textsOf({ entry, inSubagent, isPrivate }: PlacedEntry): Text[] {
    const role = entry.type === "message" ? entry.message.role : entry.type;
    if (isPrivate) return Array.from(searchableTexts(entry), (text) => ["private", role, text]);
    if (entry.type === "message") return this.#messageTexts(entry.message, inSubagent);
    return textsIn(entry, entry.type === "custom_message" ? "output" : "said", role);
  }

  #messageTexts(message: Message, inSubagent: boolean): Text[] {
    const { role } = message;
    switch (message.role) {
      case "user":
        // A subagent's prompt was written by a model.
        return textsIn(message, inSubagent ? "said" : "prompt", role);
      case "assistant":
        return [
          ...textsIn({ text: message.errorMessage }, "failure", role),
          ...message.content.flatMap((block) =>
            block.type === "toolCall"
              ? this.#callTexts(block)
              : textsIn(block, block.type === "thinking" ? "thinking" : "said", role),
          ),
        ];
      case "toolResult": {
        const call = this.#calls.get(message.toolCallId);
        this.#calls.delete(message.toolCallId);
        if (call === "recall" || RECALL_TOOL.test(message.toolName)) return textsIn(message, "lookup", role);
        const hasFailed = message.isError || (call === "shell" && FAILING.test(contentText(message.content)));
        return textsIn(message, hasFailed ? "failure" : call === "read" ? "file" : "output", role);
      }
      case "bashExecution":
        return [
          ...commandTexts(message.command, role),
          ...textsIn({ text: message.output }, RECALL_COMMAND.test(message.command) ? "lookup" : "output", role),
        ];
      default:
        return textsIn(message, role.endsWith("Summary") ? "said" : "output", role);
    }
  }

  #callTexts(call: ToolCall): Text[] {
    const action = toolAction(call);
    const texts = [...searchableTexts(call)];
    if (texts.some((text) => RECALL_SCRIPT.test(text))) {
      this.#calls.set(call.id, "recall");
      return texts.map((text) => ["lookup", "assistant", text]);
    }
    if (action.kind === "read") this.#calls.set(call.id, "read");
    if (action.kind !== "shell") {
      return texts.map((text) => [SEARCH_TOOL.test(call.name) ? "lookup" : "arguments", "assistant", text]);
    }
    const isRecall = RECALL_COMMAND.test(action.command);
    this.#calls.set(call.id, isRecall ? "recall" : "shell");
    // The other arguments describe the command, and so repeat what it looks for.
    const isLookup = isRecall || SEARCH_COMMAND.exec(action.command)?.[0] === action.command;
    return texts.flatMap((text) =>
      isLookup && text !== action.command ? [["lookup", "assistant", text] as Text] : commandTexts(text, "assistant"),
    );
  }
}

// Where a string is of mixed kinds it comes whole, for the search by phrase, and then its better parts once more.
// No part is taken from harness text, which could not be told for that any more.

function commandTexts(text: string, role: string): Text[] {
  const command = withoutHarnessText(text);
  const commit = command.search(COMMIT);
  const others = (commit === -1 ? command : command.slice(0, commit)).split(SEARCH_COMMAND);
  const whole: Text = [others.length > 1 ? "lookup" : "arguments", role, text];
  const parts = others.length > 1 ? others.filter((part) => part.trim()) : [];
  return [
    whole,
    ...parts.map((part): Text => ["arguments", role, part]),
    ...(commit === -1 ? [] : [["said", role, command.slice(commit)] as Text]),
  ];
}

function textsIn(value: object, kind: Text[0], role: string): Text[] {
  return [...searchableTexts(value)].flatMap((text): Text[] => {
    if (kind === "lookup" || !isListing(text)) return [[kind, role, text]];
    const lines =
      kind === "output" || kind === "failure" || kind === "file" ? [] : withoutHarnessText(text).split("\n");
    const prose = lines.filter((line) => line.trim() && !isPathLine(line));
    return [["listing", role, text], ...prose.map((line): Text => [kind, role, line])];
  });
}

/** A sentence can end with a path too. */
const isPathLine = (line: string): boolean =>
  line.length < 300 && PATH_LINE.test(line) && !/(?:\b[A-Za-z]+,? ){4}/.test(line);

function isListing(text: string): boolean {
  const lines = text.slice(0, SAMPLED_LENGTH).match(/.+/g) ?? [];
  let othersLeft = lines.length / 4;
  return lines.length >= 3 && lines.every((line) => isPathLine(line) || --othersLeft >= 0);
}
