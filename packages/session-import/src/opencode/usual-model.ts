import { join } from "node:path";
import { fileJson } from "../files/settings.ts";
import { listOf, objectOf, textOf } from "../loose-json.ts";
import type { Places } from "../places.ts";
import { OPENCODE, stateFolder } from "./places.ts";

export interface Model {
  providerID: string;
  modelID: string;
}

/** opencode's screen then takes its own default, and `opencode run` needs `--model`. */
export const NO_MODEL: Model = { providerID: "baton", modelID: "handoff" };
const CODING_MODEL = /sonnet|gpt-\d|gemini.*pro/;

/**
 * A session of version 1 must name a model, and goes on with it. This is the one that the user last chose or has set,
 * and never one of a provider that they have not set up. `ask` runs opencode and gives its output.
 */
export async function usualModel(places: Places, ask: (...args: string[]) => Promise<string>): Promise<Model> {
  const recent = objectOf(listOf(fileJson(join(stateFolder(places, OPENCODE), "model.json")).recent)[0]);
  const name = textOf(recent.providerID) && textOf(recent.modelID) && `${recent.providerID}/${recent.modelID}`;
  const [providerID, ...rest] = (name || (await configuredModel(ask).catch(() => "")) || "").split("/");
  return providerID ? { providerID, modelID: rest.join("/") } : NO_MODEL;
}

async function configuredModel(ask: (...args: string[]) => Promise<string>): Promise<string | undefined> {
  const config = objectOf(JSON.parse(await ask("debug", "config")));
  const [provider] = Object.keys(objectOf(config.provider));
  if (textOf(config.model) || !provider) return textOf(config.model);
  const models = (await ask("models", provider)).trim().split("\n");
  return models.findLast((model) => CODING_MODEL.test(model)) ?? models[0];
}
