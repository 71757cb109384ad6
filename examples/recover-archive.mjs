// Recovers an archive's files without Baton: `node recover-archive.mjs ARCHIVE OUT` writes each state to OUT/STATE/.
// For an encrypted one, put the passphrase in BATON_ARCHIVE_PASSWORD, and finish any conversion first.
import { createDecipheriv, createHash, scryptSync } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";

const [archive, out] = process.argv.slice(2);
const marker = join(archive, "baton-archive.json");
const { key } = existsSync(marker) ? JSON.parse(readFileSync(marker)) : {};
const top = key ? join(archive, `encrypted-${key.id}`) : archive;

function decrypt(secret, label, bytes) {
  const cipher = createDecipheriv("aes-256-gcm", secret.subarray(0, 32), bytes.subarray(0, 12));
  cipher.setAAD(Buffer.from(label)).setAuthTag(bytes.subarray(-16));
  return Buffer.concat([cipher.update(bytes.subarray(12, -16)), cipher.final()]);
}

function unwrap({ scrypt: { salt, ...cost }, wrapped }) {
  const passphrase = process.env.BATON_ARCHIVE_PASSWORD.normalize("NFKC");
  const secret = scryptSync(passphrase, Buffer.from(salt, "base64"), 32, { ...cost, maxmem: 2 ** 31 });
  return decrypt(secret, "key", Buffer.from(wrapped, "base64"));
}

const master = key && unwrap(key);

function blob(kind, name) {
  const bytes = readFileSync(join(top, kind, name[0], name));
  return brotliDecompressSync(master ? decrypt(master, `${kind}/${name}`, bytes) : bytes);
}

function piece(name) {
  const bytes = blob("pieces", name);
  const end = bytes.indexOf("\n");
  return { ...JSON.parse(bytes.subarray(0, end)), own: bytes.subarray(end + 1) };
}

function content(name) {
  const { bases, steps, own } = piece(name);
  const from = bases.map((base) => piece(base).own);
  let at = 0;
  const parts = steps.flatMap(([count, base, offset, length]) => {
    at += count;
    return [own.subarray(at - count, at), from[base].subarray(offset, offset + length)];
  });
  return Buffer.concat([...parts, own.subarray(at)]);
}

for (const name of readdirSync(join(top, "states"), { recursive: true }).map((path) => basename(path))) {
  if (name.length === 1) continue;
  try {
    const { files, pieces } = JSON.parse(blob("states", name));
    for (const file of files.filter(({ damaged }) => !damaged)) {
      const parts = file.parts.map(([i, offset, length]) => content(pieces[i].name).subarray(offset, offset + length));
      const bytes = Buffer.concat(parts);
      if (createHash("sha256").update(bytes).digest("hex") !== file.sha256) throw new Error(`${file.name} is damaged`);
      const path = join(out, name, join("/", file.name));
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(path, bytes);
    }
  } catch (error) {
    console.error(`${name}: ${error.message}`);
  }
}
