import { mockModel } from "../../../../packages/session-agent/test/mock-model.ts";

export { call, expectValid, historyOf } from "../../../../packages/session-agent/test/mock-model.ts";

/** A local model server, and the `flags` that point Baton at it. It gives `replies` in order, then "ok". */
export async function mockServer(...replies) {
  const mock = await mockModel(...replies);
  // The window is wide so that no history is compacted before it is sent.
  return Object.assign(mock, {
    flags: ["--base-url", `${mock.url}/v1`, "--model", "m", "--context-window", "9000000"],
  });
}
