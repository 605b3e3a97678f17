#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { readVersion } from '../db/package-root.ts';

interface Command {
  usage: string;
  summary: string;
  /** Loaded on demand, so that each command pays only for its own imports. */
  load: () => Promise<{ run: (args: string[]) => Promise<void> }>;
}

const COMMANDS: Command[] = [
  {
    usage: 'start',
    summary: 'Serve the shop (the default)',
    load: () => import('./commands/start.ts'),
  },
  {
    usage: 'reset-owner',
    summary: "Set the owner's password and secret answer anew, and end every session",
    load: () => import('./commands/reset-owner.ts'),
  },
  {
    usage: 'sync',
    summary: "Copy Square's catalogue and counts now",
    load: () => import('./commands/sync.ts'),
  },
  {
    usage: 'import FILE [--dry-run] [--no-images] [--json]',
    summary: 'Bring in products from Shopify, Etsy, Square, Big Cartel or a sheet, as drafts',
    load: () => import('./commands/import.ts'),
  },
  {
    usage: 'doctor',
    summary: 'Check the database, the file store, Square, USPS and mail, and say what to fix',
    load: () => import('./commands/doctor.ts'),
  },
  {
    usage: 'backup FILE',
    summary: 'Write the database and every stored file to one archive, while the shop runs',
    load: () => import('./commands/backup.ts'),
  },
  {
    usage: 'restore FILE [--force]',
    summary: 'Load an archive into a stopped shop. With --force, replace the data that it has',
    load: () => import('./commands/restore.ts'),
  },
];

const HELP = `Usage: dungeon-shop [COMMAND | --help | --version]

${COMMANDS.map(({ usage, summary }) => `  ${usage}\n      ${summary}`).join('\n')}

Settings come from the environment, or from .env in the current folder.`;

async function main([name = 'start', ...args]: string[]): Promise<void> {
  if ([name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    console.log(HELP);
    return;
  }
  if (name === '--version') {
    console.log(readVersion());
    return;
  }
  const command = COMMANDS.find(({ usage }) => usage.split(' ')[0] === name);
  if (!command) throw new Error(`There is no command "${name}".\n\n${HELP}`);
  if (command.usage === name && args.length > 0) throw new Error(`"${name}" takes no arguments.`);

  // An empty variable counts as unset, so it must not hide the file's value.
  for (const [key, value] of Object.entries(process.env)) {
    if (!value) Reflect.deleteProperty(process.env, key);
  }
  if (existsSync('.env')) process.loadEnvFile();
  await (await command.load()).run(args);
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  const { messageOf } = await import('./platform/logger.ts');
  console.error(messageOf(error));
  process.exitCode = 1;
}
