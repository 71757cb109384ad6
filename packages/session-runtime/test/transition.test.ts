import { readFileSync } from "node:fs";
import { scratchDir, user } from "@baton/test-support";
import { describe, expect, it, vi } from "vitest";
import { startRuntime } from "./harness.ts";

const STEPS =
  "session_before_switch detach abort clearQueues session_shutdown invalidate dispose factory setSessionId rebind session_start session_switch replaceMessages restoreModel restoreThinkingLevel connect".split(
    " ",
  );

const transitions = {
  new: ({ runtime }) => runtime.newSession(),
  resume: ({ runtime, fileOf }) => runtime.switchSession(fileOf([user("other")])),
  import: ({ runtime, fileOf }) => runtime.importFromJsonl(fileOf([user("other")])),
  fork: ({ runtime }) => runtime.fork(),
  "fork at an entry": ({ runtime }) => runtime.fork({ entryId: runtime.log.session.leafId, position: "at" }),
};

async function started() {
  const world = await startRuntime();
  world.runtime.session.say("first");
  return { ...world, old: { session: world.runtime.session, log: world.runtime.log } };
}

function expectWorking({ runtime, received }, file) {
  expect([runtime.session.disposed, runtime.log.file]).toEqual([false, file]);
  received.length = 0;
  runtime.session.say("still here");
  expect(received).toEqual(["still here"]);
  expect(readFileSync(file, "utf8")).toContain("still here");
}

describe.each(Object.entries(transitions))("%s", (name, run) => {
  const atEntry = name === "fork at an entry";

  it("runs the one routine", async () => {
    const world = await started();
    const { runtime, old, trace, heard, store, cwd } = world;
    expect(await run(world)).toMatchObject({ cancelled: false });
    expect(trace).toEqual(atEntry ? ["session_before_fork", ...STEPS, "session_branch"] : STEPS);
    const reason = name === "import" ? "resume" : name.split(" ")[0];
    expect(heard.filter((event) => event.reason)).toMatchObject([
      { reason },
      { reason, targetSessionFile: runtime.log.file },
      { reason },
      { reason, previousSessionFile: old.log.file },
    ]);
    expect(runtime.session.id).toBe(runtime.log.session.header.id);
    expect(store.readBreadcrumb()).toEqual({ cwd, sessionFile: runtime.log.file });
    expectWorking(world, runtime.log.file);
    (await store.open(old.log.file)).close();
  });

  it("stops at the first veto with nothing changed", async () => {
    const world = await started();
    const event = atEntry ? "session_before_fork" : "session_before_switch";
    const later = vi.fn();
    world.runtime.events.on(event, () => ({ cancel: true, message: "not now" }));
    world.runtime.events.on(event, later);
    expect(await run(world)).toEqual({ cancelled: true, message: "not now" });
    expect([world.trace, later.mock.calls, world.storedFiles().length]).toEqual([[event], [], 1]);
    expectWorking(world, world.old.log.file);
  });

  it("is refused while another runs, also from inside a handler", async () => {
    const world = await started();
    let inner: unknown;
    world.runtime.events.on("session_start", async () => {
      inner = await run(world).catch((error) => error.code);
    });
    const first = world.runtime.newSession();
    await expect(run(world)).rejects.toMatchObject({ code: "busy" });
    await first;
    expect([inner, world.trace]).toEqual(["busy", STEPS]);
  });

  it.each(["abort", "clearQueues", "flush", "open"])("leaves the old session working when %s fails", async (step) => {
    const world = await started();
    const breaks = () => {
      throw new Error(`${step} broke`);
    };
    world.failures.set(step, 1);
    if (step === "flush") vi.spyOn(world.old.log, "flush").mockImplementationOnce(breaks);
    if (step === "open")
      for (const method of ["create", "open", "import", "fork"])
        vi.spyOn(world.store, method).mockImplementation(breaks);
    await expect(run(world)).rejects.toThrow(`${step} broke`);
    expect(world.runtime.session).toBe(world.old.session);
    expect(world.storedFiles()).toHaveLength(1);
    expectWorking(world, world.old.log.file);
  });

  it("removes what was staged and rebuilds the old session when the factory fails", async () => {
    const world = await started();
    world.failures.set("factory", 1);
    await expect(run(world)).rejects.toMatchObject({
      code: "factory-failed",
      message: expect.stringContaining("factory broke"),
    });
    expect([world.storedFiles().length, world.texts(), world.runtime.session.model.modelId]).toEqual([
      1,
      ["first"],
      "current",
    ]);
    expect(world.store.readBreadcrumb().sessionFile).toBe(world.old.log.file);
    expectWorking(world, world.old.log.file);
  });

  it("closes and names the file when the rebuild fails too", async () => {
    const world = await started();
    world.failures.set("factory", 2);
    await expect(run(world)).rejects.toThrow(`resume ${world.old.log.file}`);
    expect(() => world.runtime.session).toThrow(/closed/);
    (await world.store.open(world.old.log.file)).close();
  });
});

it.each(STEPS.filter((step) => !["detach", "abort", "clearQueues", "factory"].includes(step)))(
  "turns a failure in %s into a diagnostic",
  async (step) => {
    const world = await started();
    world.failures.set(step, 1);
    expect(await transitions.resume(world)).toMatchObject({ cancelled: false });
    expect(world.runtime.diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining(`${step} broke`)]);
    expect(world.runtime.session.disposed).toBe(false);
    await world.runtime.newSession();
    expect(world.runtime.diagnostics).toEqual([]);
  },
);

it.each([
  ["a missing file", ({ runtime }) => runtime.switchSession(`${scratchDir()}/none.jsonl`), "not-found"],
  ["a folder", ({ runtime }) => runtime.importFromJsonl(scratchDir()), "not-a-file"],
  ["a newer version", ({ runtime, fileOf }) => runtime.switchSession(fileOf([], { version: 4 })), "newer-version"],
  ["an unknown entry", ({ runtime }) => runtime.fork({ entryId: "none" }), "invalid-entry"],
])("refuses %s before it stops the agent", async (_, run, code) => {
  const world = await started();
  await expect(run(world)).rejects.toMatchObject({ code });
  expect(world.trace).not.toContain("abort");
  expectWorking(world, world.old.log.file);
});

it("never removes an existing file when the factory fails", async () => {
  const world = await started();
  const target = world.fileOf([user("other")]);
  world.failures.set("factory", 1);
  await expect(world.runtime.switchSession(target)).rejects.toThrow();
  (await world.store.open(target)).close();
});

it("hands out no session between disposal and the next", async () => {
  const world = await started();
  let seen: unknown;
  world.old.session.dispose = () => {
    seen = (() => {
      try {
        return world.runtime.session;
      } catch (error) {
        return error.code;
      }
    })();
  };
  await world.runtime.newSession();
  expect(seen).toBe("no-session");
});
