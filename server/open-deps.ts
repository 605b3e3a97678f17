import path from 'node:path';
import { databaseOn, openPool } from '../db/connection.ts';
import { defaultDataDir } from '../db/embedded/data-dir.ts';
import { openEmbeddedDatabase } from '../db/embedded/launcher.ts';
import { migrate } from '../db/migrate.ts';
import { smtpMailer } from './adapters/mail/smtp.ts';
import { demoPayments } from './adapters/payments/demo.ts';
import { createSquareClient } from './adapters/payments/square/client.ts';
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

async function findDatabase(config: Config, log: Logger, cleanup: Cleanup): Promise<string> {
  if (config.databaseUrl) return config.databaseUrl;
  const dataDir = config.dataDir ?? defaultDataDir();
  const { url, release } = await openEmbeddedDatabase(dataDir);
  cleanup.add(release);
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
): Promise<Pick<Deps, 'db' | 'databaseUrl'>> {
  const databaseUrl = await findDatabase(config, log, cleanup);
  const pool = openPool(databaseUrl, config.databasePoolSize, (err) => {
    log.warn({ err }, 'Lost a database connection');
  });
  cleanup.add(() => pool.end());
  return { db: databaseOn(pool), databaseUrl };
}

/** Opens and migrates the database, and chooses an adapter for each outside service. */
export async function openDeps(config: Config, log: Logger, cleanup: Cleanup): Promise<Deps> {
  const { db, databaseUrl } = await openDatabase(config, log, cleanup);
  await migrate(db);
  const changes = await listenForChanges(databaseUrl, log);
  cleanup.add(() => changes.close());

  const square = config.square && createSquareClient(config.square);
  const key = config.square?.webhookSignatureKey;
  return {
    config,
    log,
    db,
    databaseUrl,
    changes,
    storage: chooseStorage(config),
    payments: square ? squarePayments(square) : demoPayments(db, config.publicUrl),
    readWebhook: key ? (delivery) => readSquareWebhook({ ...delivery, key }) : null,
    catalogSource: square && squareCatalog(square),
    carrier: config.usps && uspsCarrier(config.usps),
    mailer: config.mail && smtpMailer(config.mail),
  };
}
