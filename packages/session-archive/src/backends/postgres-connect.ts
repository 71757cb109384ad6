import { existsSync, readFileSync } from "node:fs";
import { type ConnectionOptions, checkServerIdentity } from "node:tls";
import pg from "pg";
import { reasonOf, SessionArchiveError } from "../errors.ts";
import {
  type Environment,
  type Keywords,
  passwordFor,
  type Server,
  type Settings,
  settingsOf,
} from "./postgres-settings.ts";

/** Longer than any statement or wait for a lock, so it only ends the wait on a link that went silent. */
const QUERY_TIMEOUT_MS = 5 * 60_000;
/** Whether to use TLS, for each try in turn. The other modes try once, with TLS. */
const TRIES: Readonly<Record<string, boolean[]>> = { disable: [false], allow: [false, true], prefer: [true, false] };
const NO_TLS = "The server does not support SSL connections";

export interface ConnectOptions {
  readonly env?: Environment;
  readonly connectTimeoutMs?: number;
}

/** Connects as psql would. `pg` by itself reads `sslmode` otherwise, and ignores most of libpq's files. */
export async function connect(url: string, location: string, options: ConnectOptions): Promise<pg.Client> {
  const failures: unknown[] = [];
  try {
    const settings = settingsOf(url, options.env ?? {}, driverDefaults());
    const timeoutMs = options.connectTimeoutMs ?? Number(settings.connect_timeout ?? 15) * 1000;
    for (const server of settings.servers) {
      for (const useTls of server.address.startsWith("/") ? [false] : (TRIES[settings.sslmode ?? ""] ?? [true])) {
        try {
          return await connectTo(server, settings, useTls, timeoutMs);
        } catch (error) {
          failures.push(error);
          if (isUnanswered(error)) break;
        }
      }
    }
  } catch (error) {
    failures.push(error);
  }
  const reasons = new Set(failures.map(reasonOf));
  if (reasons.size > 1) reasons.delete(NO_TLS);
  const message = `Cannot connect to ${location}: ${[...reasons].join("; ")}`;
  throw new SessionArchiveError("database", message, { cause: failures.at(-1) });
}

const isUnanswered = (error: unknown): boolean =>
  /^(connect|getaddrinfo)$/.test((error as NodeJS.ErrnoException).syscall ?? "") || /timeout/.test(reasonOf(error));

/** What `pg` takes from the process's own PG variables, for a caller that passes no environment. */
function driverDefaults(): Keywords {
  const { host, port, user, database, password, ssl } = new pg.Client();
  return {
    host: host === pg.defaults.host ? undefined : host,
    port: String(port),
    user: user === pg.defaults.user ? undefined : user,
    dbname: database === user ? undefined : database,
    password,
    sslmode: ssl ? "verify-full" : undefined,
  };
}

async function connectTo(server: Server, settings: Settings, useTls: boolean, timeoutMs: number): Promise<pg.Client> {
  let isBound = false;
  const checkBinding = (): void => {
    if (settings.channel_binding === "require" && !isBound) throw new Error("the server offers no channel binding");
  };
  const client = new pg.Client({
    host: server.address,
    port: server.port,
    user: settings.user,
    database: settings.dbname,
    password() {
      checkBinding();
      return passwordFor(server, settings);
    },
    ssl: useTls && tlsOptions(server, settings),
    enableChannelBinding: useTls && settings.channel_binding !== "disable",
    options: settings.options,
    application_name: settings.application_name ?? "baton",
    connectionTimeoutMillis: timeoutMs,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
  });
  let isVerified = false;
  client.connection
    .on("authenticationSASL", ({ mechanisms }: { mechanisms: string[] }) => {
      isBound = useTls && mechanisms.includes("SCRAM-SHA-256-PLUS");
    })
    .on("authenticationSASLFinal", () => {
      isVerified = true;
    });
  // A connection that drops while idle would end the process. The next query reports it instead.
  client.on("error", () => {});
  try {
    await client.connect();
    isBound &&= isVerified;
    checkBinding();
    if ((settings.target_session_attrs ?? "any") !== "any") {
      const { rows } = await client.query("SHOW transaction_read_only");
      if (rows[0].transaction_read_only === "on") throw new Error("the server is read-only");
    }
    return client;
  } catch (error) {
    await client.end();
    throw error;
  }
}

/** As in libpq, a root certificate that is there is checked in every mode, and the host's name only in `verify-full`. */
function tlsOptions({ host }: Server, settings: Settings): ConnectionOptions {
  const { sslmode = "", sslrootcert, sslcrl, sslcert, sslkey, sslpassword } = settings;
  const read = (path = "") => (existsSync(path) ? readFileSync(path) : undefined);
  const isSystem = sslrootcert === "system";
  if (isSystem && sslmode !== "verify-full") throw new Error("sslrootcert=system needs sslmode=verify-full");
  const ca = isSystem ? undefined : read(sslrootcert);
  if (!ca && !isSystem && sslmode.startsWith("verify")) {
    throw new Error(
      `there is no root certificate at ${sslrootcert}. Name one with sslrootcert or PGSSLROOTCERT; "system" trusts the public ones.`,
    );
  }
  const cert = read(sslcert);
  return {
    ca,
    crl: ca && read(sslcrl),
    ...(cert && { cert, key: read(sslkey), passphrase: sslpassword }),
    rejectUnauthorized: isSystem || ca !== undefined,
    checkServerIdentity: (_, peer) => (sslmode === "verify-full" ? checkServerIdentity(host, peer) : undefined),
  };
}
