import { type Message, type MessageOf, replaySystemMessages, type ToolDefinition } from "@baton/session-format";
import { projectInstructions } from "./project-instructions.ts";

const ROLE = `You are Baton, a coding agent that works in the user's terminal.
Read code before you change it, keep changes small, and check your work by running it. Answer briefly, in Markdown.
The conversation may have begun in another agent with other tools. Call only the tools that you have now.`;

/** The prompt in named sections, so that a change to one of them can be recorded alone. */
export interface SystemSetup {
  sections: Record<string, string>;
  tools: ToolDefinition[];
}

export function systemSetup(cwd: string, shell: string, tools: readonly ToolDefinition[]): SystemSetup {
  const instructions = projectInstructions(cwd);
  const otherShell = /bash(\.exe)?$/.test(shell) ? "" : `\nThere is no bash here: the bash tool runs ${shell}`;
  return {
    sections: {
      role: ROLE,
      ...(instructions && { project: instructions }),
      environment: `Working directory: ${cwd}\nPlatform: ${process.platform}${otherShell}`,
    },
    tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
  };
}

/** The system message that turns what `recorded` replays to into `setup`. Undefined if there is no difference. */
export function systemUpdate(recorded: Message[], setup: SystemSetup): MessageOf<"system"> | undefined {
  const before = new Map(recorded.flatMap((one) => (one.role === "system" ? Object.entries(one.sections ?? {}) : [])));
  const after = new Map(Object.entries(setup.sections));
  const sections = [...new Set([...before.keys(), ...after.keys()])]
    .map((name) => [name, after.get(name) ?? null] as const)
    .filter(([name, text]) => text !== (before.get(name) ?? null));

  const known = replaySystemMessages(recorded).tools;
  const knownText = new Set(known.map((tool) => JSON.stringify(tool)));
  const toolsAdded = setup.tools.filter((tool) => !knownText.has(JSON.stringify(tool)));
  const toolsRemoved = known.flatMap(({ name }) => (setup.tools.some((tool) => tool.name === name) ? [] : [{ name }]));
  if (sections.length + toolsAdded.length + toolsRemoved.length === 0) return undefined;
  return {
    role: "system",
    content: "",
    sections: Object.fromEntries(sections),
    ...(toolsAdded.length > 0 && { toolsAdded }),
    ...(toolsRemoved.length > 0 && { toolsRemoved }),
    timestamp: Date.now(),
  };
}
