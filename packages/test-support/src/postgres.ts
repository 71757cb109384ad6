// Imports nothing of vitest's, as the benchmark uses it too.
import { execFile, execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";

const DEBIAN = "/usr/lib/postgresql";
export const POSTGRES_PASSWORD = "made-up-pw-31415";

/** Debian keeps the server's programs off PATH. */
export function findServer(name: string): string | undefined {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  return [...debian, "/usr/sbin", ...(process.env.PATH ?? "").split(delimiter)]
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

export interface ScratchPostgres {
  readonly port: number;
  /** With `tls`, the file of its own certificate, which names localhost. */
  readonly certificate?: string;
  /** Makes an empty database, and gives its URL with the password. */
  newDatabase(): Promise<string>;
  /** Makes a role that can log in, granted `baton_team` unless it is an outsider. Gives `url` as that role has it. */
  newRole(url: string, name: string, options?: { isOutsider?: boolean }): Promise<string>;
  /** Runs SQL, and gives the rows as text. */
  sql(url: string, statement: string, env?: Record<string, string>): Promise<string>;
  /** Starts PgBouncer in transaction mode with two connections to the server, and gives the URL through it. */
  pooled(url: string): Promise<string>;
  stop(): Promise<void>;
}

/** A server of its own on loopback, in a scratch folder. */
export async function startPostgres({ fsync = false, tls = false } = {}): Promise<ScratchPostgres> {
  const program = (name: string) => join(dirname(findServer("initdb") ?? "."), name);
  const folder = mkdtempSync(join(tmpdir(), "baton-postgres-"));
  // Postgres refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  // A user namespace has no other user to change to, so there it gets one of its own, in which it is not root.
  const isLoneRoot =
    existsSync("/proc/self/uid_map") && /^\s*0\s+\d+\s+1\s*$/.test(readFileSync("/proc/self/uid_map", "utf8"));
  const asOwner = (name: string, args: string[]): [string, string[]] =>
    isLoneRoot
      ? ["/usr/bin/unshare", ["--map-user=65534", "--map-group=65534", program(name), ...args]]
      : [program(name), args];
  const owner = process.getuid?.() === 0 && !isLoneRoot ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const options = { ...owner, cwd: folder, env: { LC_ALL: "C" } };
  writeFileSync(join(folder, "password"), POSTGRES_PASSWORD, { mode: 0o644 });
  const settings = ["--username=baton", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-sync"];
  await promisify(execFile)(...asOwner("initdb", [...settings, "data"]), options);

  const port = await freePort();
  const flags = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", "", "-c", `fsync=${fsync}`];
  const certificate = tls ? makeCertificate(join(folder, "data"), owner) : undefined;
  const stops = [
    await serve(...asOwner("postgres", [...flags, "-c", `ssl=${tls}`]), options, "ready to accept connections"),
  ];

  const urlOf = (database: string) => `postgres://baton:${POSTGRES_PASSWORD}@127.0.0.1:${port}/${database}`;
  const sql = async (url: string, statement: string, env = {}) =>
    (await promisify(execFile)(program("psql"), ["-XAtqw", "-c", statement, url], { env })).stdout.trim();
  let databases = 0;
  return {
    port,
    certificate,
    sql,
    async newRole(url, name, { isOutsider } = {}) {
      const make = `CREATE ROLE "${name}" LOGIN PASSWORD '${POSTGRES_PASSWORD}'`;
      const grant = isOutsider ? "" : `GRANT baton_team TO "${name}"`;
      await sql(url, `DO $$ BEGIN ${make}; EXCEPTION WHEN duplicate_object THEN END $$; ${grant}`);
      return url.replace("//baton:", `//${encodeURIComponent(name)}:`);
    },
    async pooled(url) {
      const pooler = await freePort();
      writeFileSync(join(folder, "users"), `"baton" "${POSTGRES_PASSWORD}"\n`, { mode: 0o644 });
      const settings = `[databases]\n* = host=127.0.0.1 port=${port}\n[pgbouncer]\nlisten_addr = 127.0.0.1
listen_port = ${pooler}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users
pool_mode = transaction\ndefault_pool_size = 2\n`;
      writeFileSync(join(folder, "pooler.ini"), settings, { mode: 0o644 });
      stops.unshift(await serve(findServer("pgbouncer") ?? "pgbouncer", ["pooler.ini"], options, "process up"));
      return url.replace(`:${port}/`, `:${pooler}/`);
    },
    async newDatabase() {
      const name = `archive${++databases}`;
      await sql(urlOf("postgres"), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async stop() {
      for (const stop of stops) await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Waits until the program logs `ready`, and gives the function that ends it. */
async function serve(
  program: string,
  args: string[],
  options: SpawnOptions,
  ready: string,
): Promise<() => Promise<unknown>> {
  const server = spawn(program, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(server, "exit");
  await new Promise<void>((resolve, reject) => {
    let log = "";
    server.stderr.on("data", (text) => {
      log = (log + text).slice(-4000);
      if (log.includes(ready)) resolve();
    });
    exited.then(() => reject(new Error(log)), reject);
  });
  return () => {
    server.kill("SIGQUIT");
    return exited;
  };
}

/** A self-signed `server.crt` for localhost, whose path it gives, and its `server.key`. */
export function makeCertificate(folder: string, owner?: { uid: number; gid: number }): string {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost";
  const args = [...request.split(" "), "-keyout", "server.key", "-out", "server.crt"];
  execFileSync("openssl", args, { ...owner, cwd: folder, stdio: "ignore" });
  return join(folder, "server.crt");
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
