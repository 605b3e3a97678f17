// Opens each part by itself, and not the whole shop, so that one fault hides no other.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { defaultDataDir } from '../../db/embedded/data-dir.ts';
import { smtpMailer } from '../adapters/mail/smtp.ts';
import { squareAccount } from '../adapters/payments/square/account.ts';
import { createSquareClient } from '../adapters/payments/square/client.ts';
import { uspsCarrier } from '../adapters/shipping/usps/carrier.ts';
import { probeBucket, probeFolder } from '../adapters/storage/probe.ts';
import { openDatabase } from '../open-deps.ts';
import type { Cleanup } from '../platform/cleanup.ts';
import type { Config } from '../platform/config.ts';
import { createLogger } from '../platform/logger.ts';
import { checkDatabase } from './doctor/database.ts';
import type { Check } from './doctor/findings.ts';
import { checkBucket, checkFolder, checkMail, checkUsps } from './doctor/services.ts';
import { checkSquare } from './doctor/square.ts';
import { withConfig } from './with-shop.ts';

function listChecks(config: Config, cleanup: Cleanup): Record<string, Check> {
  const { s3, square, usps, mail } = config;
  const dataDir = config.dataDir ?? defaultDataDir();
  const folder = path.join(dataDir, 'files');
  const hasDatabase = config.databaseUrl !== null || existsSync(path.join(dataDir, 'postgres'));
  const quiet = createLogger('silent', process.stderr);
  return {
    Database: checkDatabase(
      hasDatabase ? async () => (await openDatabase(config, quiet, cleanup)).db : null,
    ),
    Files: s3
      ? checkBucket(s3.bucket, () => probeBucket(s3))
      : checkFolder(folder, () => probeFolder(folder)),
    Square: checkSquare(
      square && { config: square, account: squareAccount(createSquareClient(square, null)) },
      config.publicUrl,
    ),
    USPS: checkUsps(usps && { config: usps, carrier: uspsCarrier(usps) }),
    Mail: checkMail(mail && smtpMailer(mail)),
  };
}

export async function run(): Promise<void> {
  await withConfig(process.stderr, async (config, _log, cleanup) => {
    let faults = 0;
    for (const [title, check] of Object.entries(listChecks(config, cleanup))) {
      console.log(title);
      for await (const { level, text } of check) {
        console.log(`  ${level.padEnd(4)}  ${text}`);
        if (level === 'FIX') faults++;
      }
    }
    console.log(faults ? `\nThings to fix: ${faults}.` : '\nNothing to fix.');
    if (faults) process.exitCode = 1;
  });
}
