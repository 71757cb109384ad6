import { isJsonObject, type JsonObject } from "@baton/session-format";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import { recordedResult } from "./results.ts";
import { argumentsIn, PLAIN_EDIT } from "./shown-calls.ts";
import { joined, ShownResponse } from "./shown-response.ts";
import type { Call, Round } from "./tools.ts";

export const metadataOf = (request: JsonObject | undefined): JsonObject => objectOf(objectOf(request?.result).metadata);

/**
 * The replies to a request. Copilot records them as the model gave them once the request has ended, and the editor keeps
 * what it showed. Each has what the other lacks: arguments and results here, exit codes and subagents there.
 */
export function roundsOf(request: JsonObject, shown: ShownResponse, previous?: JsonObject, next?: JsonObject): Round[] {
  const carried = new Set(Array.from(carriedOver(previous, request).values(), bareId));
  const shownRounds = shown.rounds.map((round) => ({
    ...round,
    calls: round.calls.filter((call) => !carried.has(bareId(call))),
  }));
  const rounds = recordedRounds(request);
  const last = rounds.at(-1);
  if (!last) return shownRounds;

  const own = rounds.flatMap(({ calls }) => calls);
  const shownCalls = shownRounds.flatMap(({ calls }) => calls);
  const ranLater = carriedOver(request, next);
  const twins = twinsOf(
    own.filter(({ id }) => !ranLater.has(id)),
    shownCalls,
  );
  const results = { ...resultsOf(next), ...resultsOf(request) };
  for (const call of own) {
    const [stored, twin] = [results[call.id], ranLater.get(call.id) ?? twins.get(call)];
    call.result = isJsonObject(stored) ? recordedResult(call.name, stored, twin?.result) : twin?.result;
    call.inner = twin?.inner;
  }

  const lastShown = shownRounds.at(-1);
  const matched = new Set(twins.values());
  // A reply that was cut off is recorded as an empty one.
  const isCutOff = !last.text && last.calls.length === 0 && (rounds.length === 1 || own.length > 0);
  if (isCutOff && lastShown && !lastShown.calls.some((call) => matched.has(call)))
    Object.assign(last, { text: lastShown.text, thinking: last.thinking || lastShown.thinking });
  const others = shownCalls.filter((call) => !matched.has(call) && (own.length === 0 || call.name !== PLAIN_EDIT));
  // A recorded call without a twin may be one of these under another name.
  for (const call of others.slice(own.length - ranLater.size - twins.size)) {
    // Such as the search for a prompt's `#codebase`. It goes before the call that was shown after it.
    const after = shownCalls.slice(shownCalls.indexOf(call)).find((one) => matched.has(one));
    const isAfter = (one: Call): boolean => after !== undefined && twins.get(one) === after;
    const { calls } = rounds.find((round) => round.calls.some(isAfter)) ?? last;
    calls.splice(after ? calls.findIndex(isAfter) : calls.length, 0, call);
  }
  return rounds;
}

/**
 * At the limit on requests a turn ends before its last calls, which open the next if the user says to go on. Gives each
 * as it is shown there, by its id.
 */
function carriedOver(request: JsonObject | undefined, next: JsonObject | undefined): Map<string, Call> {
  if (!metadataOf(request).maxToolCallsExceeded || !next?.confirmation) return new Map();
  const waiting = recordedRounds(request).at(-1)?.calls ?? [];
  const twins = twinsOf(waiting, new ShownResponse(next.response).calls.slice(0, waiting.length));
  return new Map(Array.from(twins, ([{ id }, twin]) => [id, twin]));
}

const resultsOf = (request: JsonObject | undefined): JsonObject => objectOf(metadataOf(request).toolCallResults);

const recordedRounds = (request: JsonObject | undefined): Round[] =>
  objectsOf(metadataOf(request).toolCallRounds).map(({ id, timestamp, thinking, response, toolCalls }) => ({
    id: textOf(id),
    time: timestamp,
    thinking: joined(objectOf(thinking).text),
    text: textOf(response) ?? "",
    calls: objectsOf(toolCalls).map(({ id, name, arguments: given }) => ({
      id: textOf(id) ?? "",
      name: textOf(name) ?? "unknown",
      args: argumentsIn(given),
    })),
  }));

const bareId = ({ id }: Call): string => id.replace(/__vscode-\d+$/, "");

/** Older versions show a call under an id of their own, so the tests go from the surest to the loosest. */
const TWIN_TESTS: ((recorded: Call, shown: Call) => boolean)[] = [
  (recorded, shown) => bareId(recorded) === bareId(shown),
  ({ name, args }, shown) =>
    name === shown.name && ["command", "prompt", "filePath"].some((key) => args[key] && args[key] === shown.args[key]),
  ({ name }, shown) => name === shown.name,
];

/** The shown call that each recorded one is. */
function twinsOf(recorded: Call[], shown: Call[]): Map<Call, Call> {
  const twins = new Map<Call, Call>();
  const free = [...shown];
  for (const isTwin of TWIN_TESTS) {
    for (const call of recorded.filter((one) => !twins.has(one))) {
      const at = free.findIndex((one) => isTwin(call, one));
      if (at !== -1) twins.set(call, free.splice(at, 1)[0] as Call);
    }
  }
  return twins;
}
