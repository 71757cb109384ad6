import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describeWith, POSTGRES_PASSWORD, startPostgres } from "@baton/test-support";
import { expect, onTestFinished } from "vitest";
import { it, Machine } from "./harness/machine.ts";

const CODE = "export const retryDelay = (attempt) => Math.min(250 * 2 ** attempt, 8000);\n";

describeWith("initdb", "a team", () => {
  it("tells a member who wrote a line and why, and Claude Code carries that session on", async ({ machine: ann }) => {
    const [server, bob] = [await startPostgres(), new Machine()];
    onTestFinished(async () => {
      bob.stop();
      await server.stop();
    });
    await bob.start();
    bob.project = join(bob.project, "elsewhere");
    mkdirSync(bob.project);
    const url = await server.newDatabase();
    expect(await ann.baton("team", "init", url)).toMatchObject({ status: 0, stderr: "" });
    for (const [name, machine] of Object.entries({ ann, bob })) {
      machine.env.PGPASSWORD = POSTGRES_PASSWORD;
      await machine.run(["sh", "-c", "git init -q && git remote add origin https://example.com/zoo/app.git"]);
      expect(await machine.baton("team", "join", await server.newRole(url, name))).toMatchObject({
        status: 0,
        stderr: "",
      });
    }
    const outsider = await ann
      .baton("team", "leave")
      .then(async () => ann.baton("team", "join", await server.newRole(url, "eve", { isOutsider: true })));
    expect(outsider).toMatchObject({ status: 1, stderr: expect.stringContaining("is not in the team") });
    await ann.baton("team", "join", await server.newRole(url, "ann"));

    const call = { name: "Write", args: { file_path: join(ann.project, "retry.js"), content: CODE } };
    ann.mock.script({ call }, { text: "It backs off now." });
    await ann.prompt("claude-code", "Back off on 409");
    expect(await ann.baton("team", "push")).toMatchObject({ status: 1, stderr: expect.stringContaining("add --yes") });
    expect((await ann.baton("team", "push", "--yes")).stdout).toContain("Pushed 1 session");

    bob.write("project/elsewhere/retry.js", CODE);
    expect((await bob.baton("blame", "retry.js:1", "--json")).stdout.trim()).toBe("[]");
    const [row] = JSON.parse((await bob.baton("blame", "retry.js:1", "--team", "--json")).stdout);
    expect(row).toMatchObject({ author: "ann", source: "claude-code", prompt: "Back off on 409" });
    const { id } = JSON.parse((await bob.baton("handoff", row.id, "--team", "--to", "claude-code", "--json")).stdout);
    const { items } = await bob.prompt("claude-code", "Why 8000?", id);
    expect(JSON.stringify(items)).toMatch(/Back off on 409.*It backs off now.*teammate, ann.*Why 8000/s);
    expect(items.find(({ role }) => role === "call").args.file_path).toBe(join(bob.project, "retry.js"));
  });
});
