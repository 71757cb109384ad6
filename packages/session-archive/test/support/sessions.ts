import { createHash } from "node:crypto";

/** Text that does not compress, the same for the same seed. */
export const noise = (seed, length) =>
  createHash("shake256", { outputLength: length }).update(String(seed)).digest("base64url").slice(0, length);

export const lines = (seed, count, { length = 500, from = 0, session = "s" } = {}) =>
  Array.from(
    { length: count },
    (_, at) => `${JSON.stringify({ session, text: noise(`${seed} ${from + at}`, length) })}\n`,
  ).join("");

export const PASSPHRASE = "made-up pässphrase";

export const key = (id) => ({ agent: "made-up", id });

/** `files` maps names to content; a string alone is the session's one transcript. */
export function session(id, files, { modified = Date.now(), summary = { title: id }, chunk = 65_536 } = {}) {
  const named = typeof files === "string" ? { [`${id}.jsonl`]: files } : files;
  return {
    ...key(id),
    summarize: () => summary,
    files: Object.entries(named).map(([name, content]) => {
      const bytes = Buffer.from(content);
      return {
        name,
        modified,
        stamp: createHash("md5").update(bytes).digest("hex"),
        *read() {
          for (let at = 0; at < bytes.length; at += chunk) yield bytes.subarray(at, at + chunk);
        },
      };
    }),
  };
}

export async function bytesOf(archive, state, file = state.files[0]) {
  const chunks = [];
  for await (const chunk of archive.read(state, file)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** The current content of the session's first file. */
export async function textOf(archive, id) {
  const [state] = await archive.sessions({ only: key(id) });
  return state && String(await bytesOf(archive, state));
}
