import { checkedSettings } from "../checked-settings.ts";
import { SessionServiceError } from "../errors.ts";
import type { Service } from "../service.ts";
import { type Settings, settingsPath } from "../settings.ts";

/** The settings, for whatever sends sessions to other people. Throws if they forbid that. */
export function sharingSettings(service: Service): Settings {
  const settings = checkedSettings(service);
  if (settings.sharing !== false) return settings;
  const message = `Sharing is turned off. To allow it, remove "sharing": false from ${settingsPath(service)}`;
  throw new SessionServiceError("sharing-off", message);
}
