import type { ConnectOptions } from "./backends/postgres-connect.ts";

/** A connection as psql would make it. Its types are spelled out, so that a caller needs none of the driver's. */
export interface PostgresConnection {
  query(sql: string, values?: unknown[]): Promise<{ rows: never[] }>;
  end(): Promise<void>;
}

/** Loads the driver only now. `shown` names the server in errors. */
export async function connectPostgres(
  url: string,
  shown: string,
  options: Pick<ConnectOptions, "env" | "connectTimeoutMs">,
): Promise<PostgresConnection> {
  return (await import("./backends/postgres-connect.ts")).connect(url, shown, options);
}
