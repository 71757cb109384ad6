import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The name, version and licence text of each third-party package with code in an esbuild bundle. */
export function bundledLicences(metafile) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const folders = inputs.flatMap(([path, { bytesInOutput }]) =>
    bytesInOutput > 0 ? (/^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []) : [],
  );
  const licences = new Map([...new Set(folders)].map(licenceOf).map((one) => [`${one.name} ${one.version}`, one]));
  return [...licences.keys()].sort().map((key) => licences.get(key));
}

function licenceOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  if (files.length === 0 && !license) throw new Error(`${name} names no licence`);
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  const declared = `Licence: ${license}. Author: ${author?.name ?? author ?? "not named"}. The package has no licence file; the standard text applies.`;
  return { name, version, text: texts.join("\n\n") || declared };
}
