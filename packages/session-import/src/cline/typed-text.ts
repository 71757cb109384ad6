import { leadingElements } from "@baton/session-format";

/** A text of the user's side, parted into what the user typed and what Cline put around it. */
export interface Parted {
  typed?: string;
  rest: string;
}

const OPENING = /^<(task|feedback|answer|user_message|user_input|user_command)(?: [^<>\n]{0,200})?>/m;
const BEFORE_PROMPT = /^(explicit_instructions|mode_notice)$/;
/** Cline's one line above the element, such as "New instructions for task continuation:". */
const LONGEST_LEAD = 1500;
const ENVIRONMENT = /^\s*<environment_details>/;
/** Reminders to use an argument that only Cline's tools have. */
const REMINDER = /^\s*# (?:task_progress|TODO LIST|Todo List)/;
const TERMINALS =
  /^# (?:Actively Running|Inactive) Terminals[\s\S]*?(?=\n+# (?:Recently Modified Files|Current (?:Time|Work|Mode))|\n*<\/environment_details>)/m;

export const isEnvironment = (text: string): boolean => ENVIRONMENT.test(text);

/** Finds the element that holds what was typed. Files that it mentions follow it, and nothing is escaped. */
export function parted(text: string): Parted {
  const { elements, rest: body } = leadingElements(text, (tag) => BEFORE_PROMPT.test(tag));
  const opening = OPENING.exec(body);
  const lead = body.slice(0, opening?.index);
  if (!opening || lead.length > LONGEST_LEAD || /<(?:file_content|hook_context)/.test(lead)) return { rest: text };
  const closingTag = `</${opening[1]}>`;
  const first = body.search(new RegExp(`${closingTag}(?=\\s*(?:$|<[a-z]+_[a-z]+))`));
  const end = first > opening.index ? first : body.lastIndexOf(closingTag);
  if (end < opening.index) return { rest: text };
  const inner = leadingElements(body.slice(opening.index + opening[0].length, end), (tag) => BEFORE_PROMPT.test(tag));
  const slash = /slash="([^"]+)"/.exec(opening[0])?.[1];
  const around = [...elements, ...inner.elements].map((element) => element.text);
  return {
    typed: `${slash ? `/${slash} ` : ""}${inner.rest}`.trim(),
    rest: [...around, lead.trim(), body.slice(end + closingTag.length).trim()].filter(Boolean).join("\n\n"),
  };
}

/** For what Cline adds to every request about its editor and its tools: the part that is news, which is commands' output. */
export function newsIn(text: string): string | undefined {
  return isEnvironment(text) ? (TERMINALS.exec(text)?.[0] ?? "") : REMINDER.test(text) ? "" : undefined;
}

/** The task's folder, which the editor spells with forward slashes on Windows too. */
export function folderIn(environment: string): string | undefined {
  const named = /^# Current (?:Working|Workspace) Directory \((.+)\) Files/m.exec(environment)?.[1];
  const root = named?.startsWith("Primary: ") && environment.split(`\n- ${named.slice("Primary: ".length)}: `)[1];
  const folder = root === false ? named : root?.split("\n", 1)[0]?.replace(/ \((?:git|mercurial|none)\)$/, "");
  return folder && /^[a-z]:\//i.test(folder)
    ? folder[0]?.toUpperCase() + folder.slice(1).replaceAll("/", "\\")
    : folder;
}
