import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { urlParameters } from "../location.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** libpq's keywords that Baton follows, each with the variable that stands in for it. */
const VARIABLES = {
  host: "PGHOST",
  hostaddr: "PGHOSTADDR",
  port: "PGPORT",
  dbname: "PGDATABASE",
  user: "PGUSER",
  password: "PGPASSWORD",
  passfile: "PGPASSFILE",
  service: "PGSERVICE",
  options: "PGOPTIONS",
  application_name: "PGAPPNAME",
  connect_timeout: "PGCONNECT_TIMEOUT",
  channel_binding: "PGCHANNELBINDING",
  target_session_attrs: "PGTARGETSESSIONATTRS",
  gssencmode: "PGGSSENCMODE",
  sslmode: "PGSSLMODE",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslcrl: "PGSSLCRL",
  sslpassword: "",
} as const;
/** These tune a connection, and change neither where it goes nor how safe it is. */
const IGNORED = /^(keepalives\w*|tcp_user_timeout|client_encoding|fallback_application_name|sslcompression|sslsni)$/;
const CHOICES: Readonly<Record<string, readonly string[]>> = {
  sslmode: ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"],
  channel_binding: ["disable", "prefer", "require"],
  target_session_attrs: ["any", "read-write", "primary"],
  gssencmode: ["disable", "prefer"],
};

export type Keywords = Partial<Record<keyof typeof VARIABLES, string>>;

export interface Settings extends Keywords {
  readonly user: string;
  readonly dbname: string;
  readonly passfile: string;
  /** To be tried in turn. `address` is what to connect to, and `host` what the certificate must name. */
  readonly servers: readonly Server[];
}

export interface Server {
  readonly host: string;
  readonly address: string;
  readonly port: number;
}

const SOCKET_FOLDERS = ["/var/run/postgresql", "/tmp"];

/** What a URL means to libpq: its own parts, then its service's, then the variables, then `fallback`. */
export function settingsOf(url: string, env: Environment, fallback: Keywords): Settings {
  const home = env.HOME || homedir();
  const isWindows = process.platform === "win32";
  const folder = isWindows ? join(env.APPDATA ?? home, "postgresql") : join(home, ".postgresql");
  const own = urlParameters(url);
  const service = own.service ?? env.PGSERVICE;
  const given = { ...(service && serviceEntry(service, env.PGSERVICEFILE || join(home, ".pg_service.conf"))), ...own };
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(VARIABLES, key) && !IGNORED.test(key));
  if (unknown) throw new Error(`Baton does not know the parameter ${unknown}`);
  const keywords: Keywords = {};
  for (const [key, variable] of Object.entries(VARIABLES) as [keyof Keywords, string][]) {
    const value = given[key] || env[variable] || fallback[key];
    if (!value) continue;
    if (CHOICES[key]?.includes(value) === false) throw new Error(`${key} must be one of ${CHOICES[key].join(", ")}`);
    keywords[key] = value;
  }
  const user = keywords.user ?? userInfo().username;
  return {
    user,
    dbname: user,
    passfile: isWindows ? join(folder, "pgpass.conf") : join(home, ".pgpass"),
    sslrootcert: join(folder, "root.crt"),
    sslcrl: join(folder, "root.crl"),
    sslcert: join(folder, "postgresql.crt"),
    sslkey: join(folder, "postgresql.key"),
    sslmode: keywords.sslrootcert === "system" ? "verify-full" : "prefer",
    ...keywords,
    servers: serversOf(keywords),
  };
}

function serversOf({ host = "", hostaddr = "", port = "" }: Keywords): Server[] {
  const [hosts, addresses, ports] = [host.split(","), hostaddr.split(","), port.split(",")];
  return Array.from({ length: Math.max(hosts.length, addresses.length) }, (_, at) => {
    const port = Number(ports[ports.length > 1 ? at : 0] || 5432);
    const socket = () => SOCKET_FOLDERS.find((folder) => existsSync(join(folder, `.s.PGSQL.${port}`)));
    const host = hosts[at] || addresses[at] || socket() || "localhost";
    return { host, address: addresses[at] || host, port };
  });
}

function serviceEntry(name: string, file: string): Record<string, string> {
  const sections = existsSync(file) ? readFileSync(file, "utf8").split(/^\s*\[/m) : [];
  const section = sections.find((text) => text.startsWith(`${name}]`));
  if (!section) throw new Error(`${file} has no service ${name}`);
  return Object.fromEntries([...section.matchAll(/^\s*(\w+)=(.*?)\s*$/gm)].map(([, key, value]) => [key, value]));
}

/** Throws if there is none. The `pgpass` package would read the process's environment and print its warnings. */
export function passwordFor({ host, port }: Server, { password, passfile, dbname, user }: Settings): string {
  if (password) return password;
  const stats = statSync(passfile, { throwIfNoEntry: false });
  if (stats && stats.mode & 0o077 && process.platform !== "win32")
    throw new Error(`it needs a password, and others can read ${passfile}. Give that file the mode 0600.`);
  const wanted = [SOCKET_FOLDERS.includes(host) ? "localhost" : host, String(port), dbname, user];
  const unescaped = (field = "") => field.replace(/\\(.)/g, "$1");
  for (const line of stats ? readFileSync(passfile, "utf8").split(/\r?\n/) : []) {
    const fields = [...`${line}:`.matchAll(/((?:\\.|[^\\:])*):/g)].map(([, field]) => field);
    const isMatch = wanted.every((value, at) => fields[at] === "*" || unescaped(fields[at]) === value);
    if (isMatch && fields[4]) return unescaped(fields[4]);
  }
  throw new Error("it needs a password. Set PGPASSWORD, or add it to ~/.pgpass.");
}
