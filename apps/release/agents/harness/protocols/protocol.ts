import { imageMeta } from "image-meta";

/** A request's history in the same terms for every provider. */
export type Item =
  | { role: "system" | "user" | "assistant"; text: string }
  | { role: "image"; bytes: Buffer; mimeType: string }
  | { role: "call"; id: string; name: string; args: unknown }
  | { role: "result"; id: string; text: string };

/** What the model says next: text, a tool call, or both. */
export interface Reply {
  text?: string;
  /** Anthropic only. It comes first, with a signature that holds for this very text. */
  thinking?: string;
  /** `args` is a string for a tool that takes free text, such as Codex's apply_patch. */
  call?: { name: string; args: object | string };
  /** The size that the request is said to have had, for an agent to compact by. Not for Gemini. */
  inputTokens?: number;
}

export interface Reading {
  items: Item[];
  /** The JSON schema of each tool on offer; undefined for one that takes free text. */
  tools: Map<string, object | undefined>;
}

/** Notes that the provider would refuse the request, unless `holds`. */
export type Rule = (holds: unknown, otherwise: string) => void;

// biome-ignore lint/suspicious/noExplicitAny: what a real program sent, which the rules are there to check
export type Json = any;

export interface Protocol {
  path: RegExp;
  read(body: Json, rule: Rule): Reading;
  /** The server-sent events of a reply. `serial` makes its ids distinct. */
  events(reply: Reply, serial: number, body: Json): Json[];
  /** The reply to a request that asks for no stream. */
  whole(reply: Reply, serial: number, body: Json): Json;
}

/** The signature that the mock takes for any text: another is unsigned, forged or another provider's. */
export const SIGNATURE = "c2lnbmVkLWJ5LXRoZS1tb2Nr";

/** A reply reports these, unless it has its own. */
export const TOKENS = { input: 120, output: 7 };

export function image(data: string, mimeType: string, types: string[], rule: Rule): Item {
  const bytes = Buffer.from(data, "base64");
  rule(bytes.toString("base64") === data, "an image is not base64");
  rule(types.includes(mimeType), `images of type ${mimeType} are not taken`);
  rule(`image/${measure(bytes).type?.replace("jpg", "jpeg")}` === mimeType, `an image is not really ${mimeType}`);
  return { role: "image", bytes, mimeType };
}

export function measure(bytes: Buffer): { type?: string; width?: number; height?: number } {
  try {
    return imageMeta(bytes);
  } catch {
    return {};
  }
}

export const distinct = (values: unknown[]): boolean => new Set(values).size === values.length;
