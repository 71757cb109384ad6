import type { JsonObject } from "@baton/session-format";
import { objectOf, textOf } from "../loose-json.ts";
import { editedPath, PLAIN_EDIT, shownCall, withAnswers, withEdit } from "./shown-calls.ts";
import { type Call, editsFiles, MEANINGS, type Round } from "./tools.ts";

/** Parts that only drive the view, or repeat what another says. */
const BOOKKEEPING =
  /^(undoStop|codeblockUri|prepareToolInvocation|mcpServersStarting|progress(Message|Task|TaskSerialized)|command|confirmation|extensions|multiDiffData|disabledClaudeHooks|clearToPreviousToolInvocation)$/;
/** Parts that hold something of the work, and that no model is given. */
const KEPT = /^(warning|info|treeData|elicitation\w*|hook|pullRequest|workspaceEdit|planReview|questionCarousel)$/;
/** The editor's own tools, which another tool calls to do its work or to ask for leave. */
const HELPER = /^vscode_(\w+_internal|get_\w*confirmation\w*)$/;
/** The fences of the code block in which an edit is drawn. */
const FENCE_BEFORE = /\n?`{3,}[\w+#-]*\n$/;
const FENCE_AFTER = /^\s*`{3,}\n?/;

export const joined = (value: unknown): string => [value].flat().filter(textOf).join("");

/** A response as the chat view shows it. That is all there is of one that is under way, was stopped, or is not Copilot's. */
export class ShownResponse {
  readonly rounds: Round[] = [];
  readonly kept: JsonObject[] = [];
  readonly unknown: JsonObject[] = [];
  /** Subagents' calls too. */
  readonly #calls: { call: Call; hasEdit?: true }[] = [];
  #isInFence = false;

  constructor(response: unknown) {
    for (const part of [response].flat()) {
      if (typeof part === "string") this.#addText(part);
      else if (part) this.#add(objectOf(part));
    }
  }

  get calls(): Call[] {
    return this.rounds.flatMap(({ calls }) => calls);
  }

  #add(part: JsonObject): void {
    const kind = textOf(part.kind) ?? "";
    if (!kind && typeof part.value === "string") this.#addText(part.value);
    else if (kind === "markdownContent" || kind === "markdownVuln") this.#addText(joined(objectOf(part.content).value));
    else if (kind === "inlineReference") this.#addText(referenceText(part));
    else if (kind === "thinking") this.#addThinking(joined(part.value));
    else if (kind === "toolInvocationSerialized") this.#addCall(part);
    else if (kind === "textEditGroup" || kind === "notebookEditGroup") this.#addEdit(part);
    else if (kind === "codeblockUri" && part.isEdit) this.#dropFence();
    else if (kind === "questionCarousel" && this.#answer(part)) return;
    else if (KEPT.test(kind) || (!kind && part.uri && part.label)) this.kept.push(part);
    else if (!BOOKKEEPING.test(kind)) this.unknown.push(part);
  }

  /** With `isNew`, not one that has made its calls: words that follow those are the next reply's. */
  #round(isNew = false): Round {
    const last = this.rounds.at(-1);
    if (last && !(isNew && last.calls.length > 0)) return last;
    const round = { thinking: "", text: "", calls: [] };
    this.rounds.push(round);
    return round;
  }

  #addText(given: string): void {
    const text = this.#isInFence ? given.replace(FENCE_AFTER, "") : given;
    this.#isInFence = false;
    if (text) this.#round(true).text += text;
  }

  #addThinking(thinking: string): void {
    if (!thinking.trim()) return;
    const round = this.#round(true);
    round.thinking += (round.thinking && "\n\n") + thinking;
  }

  #addCall(part: JsonObject): void {
    if (HELPER.test(textOf(part.toolId) ?? "")) return;
    const call = shownCall(part);
    // A call is stored again when it changes after it was saved.
    const earlier = call.id && this.#calls.findLast((one) => one.call.id === call.id);
    if (earlier) {
      if (!earlier.hasEdit) Object.assign(earlier.call, call);
      return;
    }
    const parent = this.#calls.findLast(({ call: { id, name } }) =>
      part.fromSubAgent ? name === "runSubagent" : id === part.subAgentInvocationId,
    )?.call;
    if (parent) parent.inner ??= [];
    (parent?.inner ?? this.#round().calls).push(call);
    this.#calls.push({ call });
  }

  #addEdit(group: JsonObject): void {
    this.#dropFence();
    const path = editedPath(group);
    const waiting = this.#calls.filter(
      ({ call, hasEdit }) => !hasEdit && editsFiles(call.name) && !call.result?.isError,
    );
    const maker =
      waiting.findLast(({ call }) => call.args.filePath === path) ??
      waiting.findLast(({ call }) => !call.args.filePath);
    if (maker) {
      Object.assign(maker.call, withEdit(maker.call, group));
      maker.hasEdit = true;
    } else this.#round().calls.push(withEdit({ id: "", name: PLAIN_EDIT, args: {} }, group));
  }

  #dropFence(): void {
    const round = this.rounds.at(-1);
    const fences = round?.text.match(/^`{3,}/gm)?.length ?? 0;
    if (!round || fences % 2 === 0 || !FENCE_BEFORE.test(round.text.slice(-100))) return;
    round.text = round.text.slice(0, -100) + round.text.slice(-100).replace(FENCE_BEFORE, "");
    if (!round.text.trim() && !round.thinking && round.calls.length === 0) this.rounds.pop();
    this.#isInFence = true;
  }

  #answer(part: JsonObject): boolean {
    const call = this.#calls.at(-1)?.call;
    if (!call || MEANINGS.get(call.name)?.kind !== "question") return false;
    Object.assign(call, withAnswers(call, part));
    return true;
  }
}

/** A link to a file or a symbol, in the place where the model wrote its name. */
function referenceText({ name, inlineReference }: JsonObject): string {
  const target = objectOf(inlineReference);
  const file = textOf(target.path ?? objectOf(target.uri).path)?.split("/");
  const label = textOf(name) ?? textOf(target.name) ?? file?.findLast(Boolean);
  return label ? `\`${label}\`` : "";
}
