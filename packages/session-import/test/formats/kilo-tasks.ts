import { ID } from "../transcripts.ts";
import { cline, MS, taskFormat } from "./cline.ts";

const { user, reply, use, result, typed } = cline;
const PATH = `.config/Code/User/globalStorage/kilocode.kilo-code/tasks/${ID}/api_conversation_history.json`;
const ENVIRONMENT = cline.environment("<model>kilo-test</model>\n\n# Current Workspace Directory (/srv/app) Files");
const RAN = "Command executed in terminal within working directory '/srv/app'. Exit code: 0\nOutput:\n";

function messagesOf({ prompt, text, calls = [] }, at) {
  if (prompt) return [user(typed(prompt, at), ENVIRONMENT)];
  if (calls.length === 0) return [reply(use(`done${at}`, "attempt_completion", { result: text }))];
  return [
    reply(text, ...calls.map(({ id, command }) => use(id, "execute_command", { command }))),
    user(...calls.map(({ id, output }) => result(id, RAN + output)), ENVIRONMENT),
  ];
}

export const FORMATS = {
  "kilo/tasks": {
    ...taskFormat(PATH, ID, (move, at) => messagesOf(move, at).map((one, n) => ({ ...one, ts: MS + 2 * at + n }))),
    isShared: true,
    lacks: ["usage"],
  },
};
