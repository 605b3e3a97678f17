import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { prepareBinaries } from './binaries.ts';
import {
  type Cluster,
  CLUSTER_USER,
  createClusterIfMissing,
  readAccess,
  startCluster,
} from './cluster.ts';
import { prepareDataDir } from './data-dir.ts';
import { keepCluster } from './keeper.ts';

interface EmbeddedDatabase {
  url: string;
  /** Stops the server, unless another process still uses it. */
  release: () => Promise<void>;
}

const START_TIMEOUT_MS = 30_000;

/** The server's URL if it answers. */
async function attach(cluster: Cluster): Promise<string | null> {
  try {
    const { port, password } = await readAccess(cluster);
    const url = `postgres://${CLUSTER_USER}:${password}@127.0.0.1:${port}/postgres`;
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 3000 });
    await client.connect();
    await client.end();
    return url;
  } catch {
    return null;
  }
}

/** Retries, because an earlier server may be stopping, or another process starting it. */
async function attachOrStart(cluster: Cluster): Promise<string> {
  const deadline = Date.now() + START_TIMEOUT_MS;
  for (;;) {
    const url = await attach(cluster);
    if (url) return url;
    if (Date.now() > deadline) {
      throw new Error(`The embedded database did not start. See ${cluster.folder}/server.log.`);
    }
    await startCluster(cluster).catch(() => sleep(300));
  }
}

/** Attaches to the PostgreSQL under `dataDir`, creating and starting it as needed. */
export async function openEmbeddedDatabase(dataDir: string): Promise<EmbeddedDatabase> {
  await prepareDataDir(dataDir);
  const cluster = {
    binaries: await prepareBinaries(dataDir),
    folder: path.join(dataDir, 'postgres'),
  };
  await createClusterIfMissing(cluster);
  const release = await keepCluster(cluster);
  try {
    const url = await attachOrStart(cluster);
    await writeFile(path.join(dataDir, 'database-url'), `${url}\n`, { mode: 0o600 });
    return { url, release };
  } catch (error) {
    await release();
    throw error;
  }
}
