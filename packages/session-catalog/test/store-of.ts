import { assistant, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { ids, OWN, scratchHome } from "./home.ts";

export const ran = (command, output = "") => [
  assistant([toolCall("c", "bash", { command })]),
  toolResult("c", "bash", output),
];

/** Each session starts with a prompt that matches nothing. The last is the newest file. */
export function storeOf(sessions) {
  const scratch = scratchHome();
  for (const [id, bodies] of Object.entries(sessions)) {
    scratch.write(`${OWN}/${id}.jsonl`, sessionText([user("greetings"), ...bodies], { id }));
  }
  const search = async (query, options) => (await scratch.catalog().searchWords(query, options)).rows;
  const complete = async (query, options) => ids((await search(query, options)).filter((row) => !row.missing.length));
  return { ...scratch, search, complete };
}

export const marked = ({ snippet, marks }) => marks.map(([start, end]) => snippet.slice(start, end));
