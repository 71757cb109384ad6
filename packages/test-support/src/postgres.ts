// Imports nothing of vitest's, as the benchmark uses it too.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";

const DEBIAN = "/usr/lib/postgresql";
export const POSTGRES_PASSWORD = "made-up-pw-31415";

/** Debian keeps the server's programs off PATH. */
export function findInitdb(): string | undefined {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  return [...debian, ...(process.env.PATH ?? "").split(delimiter)]
    .map((folder) => join(folder, "initdb"))
    .find((path) => existsSync(path));
}

export interface ScratchPostgres {
  readonly port: number;
  /** Makes an empty database, and gives its URL with the password. */
  newDatabase(): Promise<string>;
  /** Runs SQL, and gives the rows as text. */
  sql(url: string, statement: string): Promise<string>;
  stop(): Promise<void>;
}

/** A server of its own on loopback, in a scratch folder. */
export async function startPostgres({ fsync = false } = {}): Promise<ScratchPostgres> {
  const program = (name: string) => join(dirname(findInitdb() ?? "."), name);
  const folder = mkdtempSync(join(tmpdir(), "baton-postgres-"));
  // Postgres refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  const owner = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const options = { ...owner, cwd: folder, env: { LC_ALL: "C" } };
  writeFileSync(join(folder, "password"), POSTGRES_PASSWORD, { mode: 0o644 });
  const settings = ["--username=baton", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-sync"];
  await promisify(execFile)(program("initdb"), [...settings, "data"], options);

  const port = await freePort();
  const flags = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", "", "-c", `fsync=${fsync}`];
  const server = spawn(program("postgres"), flags, { ...options, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(server, "exit");
  await new Promise<void>((resolve, reject) => {
    let log = "";
    server.stderr.on("data", (text) => {
      log = (log + text).slice(-4000);
      if (log.includes("ready to accept connections")) resolve();
    });
    exited.then(() => reject(new Error(log)), reject);
  });

  const urlOf = (database: string) => `postgres://baton:${POSTGRES_PASSWORD}@127.0.0.1:${port}/${database}`;
  const sql = async (url: string, statement: string) =>
    (await promisify(execFile)(program("psql"), ["-XAtq", "-c", statement, url], { env: {} })).stdout.trim();
  let databases = 0;
  return {
    port,
    sql,
    async newDatabase() {
      const name = `archive${++databases}`;
      await sql(urlOf("postgres"), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async stop() {
      server.kill("SIGQUIT");
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
