import path from 'node:path';
import { Breaker } from '../db/breaker.ts';
import { databaseOn, openPool } from '../db/connection.ts';
import { defaultDataDir } from '../db/embedded/data-dir.ts';
import { openEmbeddedDatabase } from '../db/embedded/launcher.ts';
import { migrate } from '../db/migrate.ts';
import { smtpMailer } from './adapters/mail/smtp.ts';
import { demoPayments } from './adapters/payments/demo.ts';
import { createSquareClient } from './adapters/payments/square/client.ts';
import { openGate } from './adapters/payments/square/gate.ts';
import { squareCatalog, squarePayments } from './adapters/payments/square/payments.ts';
import { readSquareWebhook } from './adapters/payments/square/webhook.ts';
import { uspsCarrier } from './adapters/shipping/usps/carrier.ts';
import { folderStorage } from './adapters/storage/folder.ts';
import { s3Storage } from './adapters/storage/s3.ts';
import type { Storage } from './adapters/storage/storage.ts';
import { listenForChanges } from './platform/changes.ts';
import type { Cleanup } from './platform/cleanup.ts';
import type { Config } from './platform/config.ts';
import type { Deps } from './platform/deps.ts';
import type { Logger } from './platform/logger.ts';
import { createTasks } from './platform/tasks.ts';

async function findDatabase(config: Config, log: Logger, cleanup: Cleanup): Promise<string> {
  if (config.databaseUrl) return config.databaseUrl;
  const dataDir = config.dataDir ?? defaultDataDir();
  const { url, release, keepAlive } = await openEmbeddedDatabase(dataDir);
  cleanup.add(release);
  cleanup.add(keepAlive((trouble) => log.warn(trouble)));
  log.info({ dataDir }, 'Using the embedded database');
  return url;
}

export function chooseStorage({ s3, dataDir }: Config): Storage {
  return s3 ? s3Storage(s3) : folderStorage(path.join(dataDir ?? defaultDataDir(), 'files'));
}

/** As it stands, unmigrated. */
export async function openDatabase(
  config: Config,
  log: Logger,
  cleanup: Cleanup,
  breaker?: Breaker,
): Promise<Pick<Deps, 'db' | 'databaseUrl'>> {
  const databaseUrl = await findDatabase(config, log, cleanup);
  const pool = openPool(
    databaseUrl,
    config.databasePoolSize,
    (err) => {
      log.warn({ err }, 'Lost a database connection');
    },
    breaker,
  );
  cleanup.add(() => pool.end());
  return { db: databaseOn(pool), databaseUrl };
}

/** Opens and migrates the database, and chooses an adapter for each outside service. */
export async function openDeps(config: Config, log: Logger, cleanup: Cleanup): Promise<Deps> {
  const breaker = new Breaker();
  const { db, databaseUrl } = await openDatabase(config, log, cleanup, breaker);
  await migrate(db);
  const changes = await listenForChanges(databaseUrl, log, breaker);
  cleanup.add(() => changes.close());
  const tasks = createTasks(log);
  cleanup.add(() => tasks.stop());

  const square = config.square && createSquareClient(config.square, openGate(db, config.square));
  const key = config.square?.webhookSignatureKey;
  return {
    config,
    log,
    db,
    databaseUrl,
    changes,
    tasks,
    storage: chooseStorage(config),
    payments: square ? squarePayments(square) : demoPayments(db, config.publicUrl),
    readWebhook: key ? (delivery) => readSquareWebhook({ ...delivery, key }) : null,
    catalogSource: square && squareCatalog(square),
    carrier: config.usps && uspsCarrier(config.usps),
    mailer: config.mail && smtpMailer(config.mail),
  };
}
