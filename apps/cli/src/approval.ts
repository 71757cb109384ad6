import type { ApprovalRequest, Approve } from "@baton/session-agent";
import { isYes, type Ui } from "./ui/ui.ts";

/** What a terminal would drop, act on or reorder. The shell still gets it. */
const UNSEEN = /[^\P{C}\n\t]/gu;

const QUESTIONS: Record<ApprovalRequest["kind"], string> = {
  shell: "Run this command?",
  write: "Write this file?",
};

/** Asks for one session. Backing out calls `stop`, and any other text than a yes or a no goes to the model. */
export function askingApprover(host: { ui: Ui }, stop: () => void): Approve {
  let allowsAll = false;
  return async (request, signal) => {
    if (allowsAll) return true;
    const text = request.kind === "shell" ? `$ ${request.command}` : request.path;
    const subject = text.replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
    const question = `${QUESTIONS[request.kind]} y: yes, n: no, a: yes for the rest of this session [y/N/a]`;
    const answer = await host.ui.ask(question, { subject, signal });
    if (answer === undefined) stop();
    allowsAll = /^(a|all|always)$/i.test(answer ?? "");
    return allowsAll || isYes(answer) || (/^(no?)?$/i.test(answer ?? "") ? false : (answer as string));
  };
}
