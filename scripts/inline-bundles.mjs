import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundledLicences } from "./licences.mjs";

/** Bundles each entry, a script or a style, into `source`/generated/, with the hash that a page's CSP needs. */
export async function generateInlineBundles(build, source, entries) {
  for (const [name, entry] of Object.entries(entries)) save(source, name, await bundle(build, source, entry));
}

async function bundle(build, source, entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [fileURLToPath(new URL(entry, source))],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
    format: "iife",
    target: ["chrome123", "firefox121", "safari17.5"],
  });
  // Inside a script element, `<!--` changes where the HTML parser looks for the end tag.
  const text = (outputFiles[0].text + licences(metafile)).trim().replace(/(?<!\(\?)<!--/g, "\\x3c!--");
  if (/<!--|<\/(script|style)|[\0\r]/i.test(text)) throw new Error(`${entry} holds text that cannot be inlined`);
  return text;
}

/** Every page is a copy of the packages in it, and their licences ask that a copy carries their notice. */
function licences(metafile) {
  const notices = bundledLicences(metafile).map(
    ({ name, version, text }) => `/*! ${name} ${version}: ${text.replace(/\s+/g, " ").replaceAll("*/", "* /")} */\n`,
  );
  return notices.join("");
}

function save(source, name, text) {
  const hash = `sha256-${createHash("sha256").update(text).digest("base64")}`;
  const module = `export const ${name}: { text: string; hash: string } = ${JSON.stringify({ text, hash })};\n`;
  const file = new URL(`generated/${name}.ts`, source);
  mkdirSync(new URL("generated/", source), { recursive: true });
  // Another package's build may be reading the file.
  if (!existsSync(file) || readFileSync(file, "utf8") !== module) writeFileSync(file, module);
}
