import { resolve } from "node:path";
import querystring from "node:querystring";
import { SessionArchiveError } from "./errors.ts";

export interface ArchiveLocation {
  readonly kind: "folder" | "postgres";
  /** An absolute path, or the URL without its password: safe to print and to store. */
  readonly shown: string;
  readonly hasPassword: boolean;
}

const POSTGRES = /^postgres(ql)?:\/\//i;
/** Another URL, a mistyped one, or libpq's `host=… password=…`. Taken for a folder, it would put a password in a name. */
const NOT_A_FOLDER = /^[a-z][a-z\d+.:-]+:\/|^postgres(ql)?:|(^|\s)password\s*=/i;
const URL_PARTS = /^(\w+:\/\/)(?:([^:/?#]*)(:[^/?#]*)?@)?([^@/?#]*)(\/[^@?#]*)?(?:\?([^#]*))?$/;
const HOST = /^(?:\[([\da-f:.]+)\]|([^:]*))(?::(\d+))?$/i;

/** What a path or a `postgres://` URL names. Its errors never repeat the text, which may hold a password. */
export function parseLocation(location: string): ArchiveLocation {
  if (!POSTGRES.test(location)) {
    if (location && !NOT_A_FOLDER.test(location))
      return { kind: "folder", shown: resolve(location), hasPassword: false };
    throw new SessionArchiveError("invalid-location", "An archive is a folder or a postgres:// URL.");
  }
  // Not `new URL`, which refuses the `user@/database?host=/socket` that Postgres allows.
  const [, scheme, user, password, host = "", database = "", query] = URL_PARTS.exec(location) ?? [];
  const parameters = query?.split("&") ?? [];
  if (
    !scheme ||
    !host.split(",").every((one) => HOST.test(one)) ||
    parameters.some((parameter) => !/^\w+=/.test(parameter))
  ) {
    throw new SessionArchiveError(
      "invalid-location",
      "The postgres:// URL is not valid. Percent-encode any / ? # or & in its password, or use PGPASSWORD.",
    );
  }
  const kept = parameters.filter((parameter) => !/^\w*password=/i.test(parameter));
  return {
    kind: "postgres",
    shown: `${scheme}${user ? `${user}@` : ""}${host}${database}${kept.length ? `?${kept.join("&")}` : ""}`,
    hasPassword: password !== undefined || kept.length < parameters.length,
  };
}

/** The parts of a URL that `parseLocation` has taken, under libpq's keywords. */
export function urlParameters(url: string): Record<string, string> {
  const [, , user, password, hosts = "", database, query] = URL_PARTS.exec(url) ?? [];
  const servers = hosts.split(",").map((one) => HOST.exec(one) ?? []);
  const parts = [
    ["user", user],
    ["password", password?.slice(1)],
    ["host", servers.map(([, address, name]) => address ?? name).join()],
    ["port", servers.some(([, , , port]) => port) ? servers.map(([, , , port]) => port).join() : ""],
    ["dbname", database?.slice(1)],
    ...(query?.split("&") ?? []).map((one) => (one === "ssl=true" ? ["sslmode", "require"] : one.split(/=(.*)/s))),
  ];
  // Unlike decodeURIComponent, this leaves a stray % as it is.
  return Object.fromEntries(parts.flatMap(([key, value]) => (value ? [[key, querystring.unescape(value)]] : [])));
}
