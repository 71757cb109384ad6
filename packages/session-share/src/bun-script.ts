export const ANSWER_MARK = "\nbaton-handler-answer:";

/** The program that bun is given. It calls the handler, and prints its answer after the mark. */
export const BUN_SCRIPT = `
const [file, page, cwd] = process.argv.slice(-3);
const cancel = new AbortController();
process.on("SIGTERM", () => cancel.abort());
let answer;
try {
  process.chdir(cwd);
  const handler = (await import(file)).default;
  if (typeof handler !== "function") throw new Error("its default export is not a function");
  answer = { result: await handler(page, { signal: cancel.signal }) };
} catch (error) {
  answer = { error: String(error?.message ?? error) };
}
process.stdout.write(${JSON.stringify(ANSWER_MARK)} + JSON.stringify(answer) + "\\n", () => process.exit());
`;
