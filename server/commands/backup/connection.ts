import type { ClientBase } from 'pg';
import type { Database } from '../../../db/connection.ts';
import type { Deps } from '../../platform/deps.ts';

export type Stores = Pick<Deps, 'db' | 'storage'>;

/** A connection that writes values as text the same way on any server, and never times out. */
export async function withConnection<Result>(
  db: Database,
  use: (client: ClientBase) => Promise<Result>,
): Promise<Result> {
  const client = await db.$client.connect();
  try {
    await client.query(`
      set datestyle = iso; set intervalstyle = postgres; set timezone = 'UTC';
      set extra_float_digits = 3; set statement_timeout = 0;
      set idle_in_transaction_session_timeout = 0; set idle_session_timeout = 0`);
    return await use(client);
  } finally {
    // Closing it frees its locks, and rolls back whatever was not committed.
    client.release(true);
  }
}
