import type { SharePlan } from "@baton/session-service";
import { counted, sizeInWords } from "../ui/wording.ts";
import type { ShareFlags } from "./share-options.ts";

/** What will go, and where. */
export function describeShare(plan: SharePlan, options: ShareFlags): string {
  const { messages, leftOut, bytes, handler } = plan;
  const contents = [
    `${counted(messages, "message")} from ${options.all ? "every branch" : "the active branch"}`,
    leftOut > 0 && ` (${leftOut} left out)`,
    plan.withSystem && ", the system prompt and tools",
  ];
  return [
    `To share: ${contents.filter(Boolean).join("")}; ${sizeInWords(bytes)}.`,
    ...describeFindings(plan, options.redact !== false),
    ...(plan.fragment ? ["Encrypted: the key is in the link only, and the page cannot be read without it."] : []),
    handler
      ? `Goes to your share handler: ${handler}`
      : "Goes to a secret gist, which is unlisted, not private: anyone with the link can read it.",
  ].join("\n");
}

/** Each finding by kind and place, and what masking cannot promise. */
export function describeFindings(
  { findings, images }: Pick<SharePlan, "findings" | "images">,
  masked = true,
): string[] {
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
