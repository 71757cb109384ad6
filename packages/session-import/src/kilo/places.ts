import { statOf } from "@baton/session-store";
import type { Row } from "../files/database-layout.ts";
import type { Product } from "../opencode/places.ts";

export const KILO: Product = {
  name: "kilo",
  variable: "KILO_DB",
  // A test build goes on with a database that has opencode's name, if it finds one in Kilo's folder.
  databaseName: /^(kilo(-[\w.-]+)?|opencode-[\w.-]+)\.db$/,
  mixesVersions: true,
};

// Kilo's ids and exports look like opencode's, so only a path tells whose a session is.

export const EXPORT_FOLDER = "exports/kilo";
const EXPORT = /[/\\]exports[/\\]kilo[/\\]([\w-]+[/\\])?[\w-]+\.json$/;
const STORE =
  /[/\\]kilo((-[\w.-]+)?\.db|[/\\]opencode-[\w.-]+\.db|[/\\]storage[/\\]session[/\\][^/\\]+[/\\][\w-]+\.json)$/;
const MARK = "#kilo";

export const isExport = (path: string): boolean => EXPORT.test(path);

/** `KILO_DB` can name any file. Where the name does not show it to be Kilo's, the locator is `<path>#kilo#<id>`. */
export const marked = (locator: string): string =>
  locator.replace(/^(.+)(#[^#]+)$/s, (_, path: string, id: string) => (STORE.test(path) ? locator : path + MARK + id));

export function rowAt(locator: string): Row | undefined {
  const [, place = "", id] = /^(.+)#([\w-]+)$/s.exec(locator) ?? [];
  const path = place.endsWith(MARK) ? place.slice(0, -MARK.length) : STORE.test(place) && place;
  return path && id && statOf(path)?.isFile() ? { path, id, locator } : undefined;
}
