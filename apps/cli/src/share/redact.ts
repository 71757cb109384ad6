import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Session } from "@baton/session-format";
import { type Redaction, type RedactOptions, redactSession, secretsInEnv } from "@baton/session-redact";
import { CliError, codeOf, describeError } from "../errors.ts";
import type { Exportable } from "../export/export-session.ts";
import type { Host } from "../host.ts";
import { readSettings } from "../settings.ts";
import { counted } from "../ui/wording.ts";

/** Masks `selected`, a part of `source`, with what this machine knows: its environment, settings and home folder. */
export function redact(
  host: Host,
  source: Exportable,
  selected: Session,
  options: Pick<RedactOptions, "keepSecrets"> = {},
): Redaction {
  try {
    return redactSession(selected, {
      ...options,
      selectedFrom: source.session,
      system: source.system,
      home: existsSync(homedir()) ? [homedir(), realpathSync(homedir())] : homedir(),
      knownSecrets: secretsInEnv(process.env),
      patterns: readSettings(host).secretPatterns,
    });
  } catch (cause) {
    if (codeOf(cause) !== "invalid-pattern") throw cause;
    throw new CliError(`${describeError(cause)}\nSee secretPatterns in ${join(host.ownDir, "settings.json")}`, {
      cause,
    });
  }
}

/** For `--redact`: masks, and says what it found. */
export function redactExport(host: Host, source: Exportable, selected: Session): Redaction {
  const redaction = redact(host, source, selected);
  host.ui.note(describeFindings(redaction).join("\n"));
  return redaction;
}

/** Each finding by kind and place, and what masking cannot promise. */
export function describeFindings({ findings, images }: Redaction, masked = true): string[] {
  const placesByKind = new Map<string, Map<string, number>>();
  let total = 0;
  for (const { kind, place, count } of findings) {
    const places = placesByKind.get(kind) ?? new Map<string, number>();
    placesByKind.set(kind, places.set(place, (places.get(place) ?? 0) + count));
    total += count;
  }
  const found = `${masked ? "Secrets masked" : "Secrets NOT masked"} in ${counted(total, "place")}:`;
  const imageCount = images > 0 ? ` (there ${images === 1 ? "is" : "are"} ${images})` : "";
  return [
    total === 0 ? "No secrets found." : found,
    ...Array.from(placesByKind, ([kind, places]) => {
      const list = Array.from(places, ([place, count]) => (count > 1 ? `${place} (${count})` : place));
      return `  ${kind}: ${list.join("; ")}`;
    }),
    `Masking is ${masked ? "best effort" : "off"}, and images are not scanned${imageCount}.`,
  ];
}
