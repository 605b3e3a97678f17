import { execFileSync, spawnSync } from 'node:child_process';
import { appendFile, chmod, chown, mkdtemp, readFile, rm, stat, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { databaseAccount, databaseCanReach } from '../../db/embedded/account.ts';
import { readLock } from '../../db/embedded/cluster.ts';
import { packageRoot } from '../../db/package-root.ts';
import { signIn } from '../support/owner.ts';
import { printedLogin, type ProcessOptions, runCommand, startProcess } from '../support/process.ts';
import { canvas } from '../support/product-editor.ts';
import { shopper } from '../support/shopper.ts';

/** The server and its keepers all have the data folder on their command lines. */
function processesIn(folder: string) {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.includes(folder));
}

async function removeWhenUnused(folder: string) {
  await expect.poll(() => processesIn(folder)).toEqual([]);
  await rm(folder, { recursive: true, force: true });
}

async function newFolder(mode: number) {
  const folder = await mkdtemp(path.join(tmpdir(), 'dungeon-shop-home-'));
  onTestFinished(() => removeWhenUnused(folder));
  await chmod(folder, mode);
  return folder;
}

async function start(options: ProcessOptions) {
  const shop = await startProcess(options);
  onTestFinished(async () => void (await shop.stop()));
  return shop;
}

test('keeps its data through a restart and through kill -9, and leaves no process', async () => {
  const cwd = await newFolder(0o755);
  // Root tries this as an ordinary user, if one can read the package.
  const reachable = [packageRoot, process.execPath].every(databaseCanReach);
  const uid = reachable ? databaseAccount?.uid : undefined;
  if (uid) await chown(cwd, uid, uid);

  let shop = await start({ cwd, uid });
  const login = printedLogin(shop.output());
  const owner = await signIn(shop, login);
  const { id, stock } = await shopper(shop).product('unbothered-slime');
  let sold = 0;
  async function sellOne() {
    const buyer = shopper(shop);
    await buyer.demoPay((await buyer.purchase(id)).body.orderToken).expect(200);
    sold++;
  }
  async function restart() {
    shop = await start({ cwd, uid });
    expect(await shopper(shop).stock(id)).toBe(stock - sold);
  }
  expect((await stat(`${cwd}/data/database-url`)).mode & 0o777).toBe(0o600);

  await sellOne();
  expect(processesIn(cwd)).not.toEqual([]);
  expect(await shop.stop()).toBe(0);
  expect(processesIn(cwd)).toEqual([]);
  await restart();
  expect(shop.output()).not.toContain('Password');
  const me = await shop.api.get('/api/auth/me').set('cookie', owner.cookie);
  expect(me.body.user.email).toBe(login.email);

  await sellOne();
  await shop.stop('SIGKILL');
  await expect.poll(() => processesIn(cwd)).toEqual([]);
  await restart();

  await sellOne();
  const postgres = parseInt(await readFile(`${cwd}/data/postgres/postmaster.pid`, 'utf8'));
  process.kill(postgres, 'SIGKILL');
  await expect.poll(async () => (await shop.api.get('/api/health')).status).toBe(503);
  await shop.stop('SIGKILL');
  await restart();

  // A command attaches to the running server, and leaves it running.
  const { stdout } = await runCommand(['reset-owner'], { cwd, uid });
  await signIn(shop, printedLogin(stdout));
}, 180_000);

test("starts from a folder that only its user can enter, and leaves the folder's mode alone", async () => {
  const cwd = await newFolder(0o700);
  const shop = await start({ cwd });
  const dataDir = /"dataDir":"(.+?)"/.exec(shop.output())![1]!;
  onTestFinished(() => shop.stop().then(() => removeWhenUnused(dataDir)));

  expect(path.dirname(dataDir)).toMatch(
    databaseAccount ? '/var/lib/dungeon-shop' : path.basename(cwd),
  );
  await shop.api.get('/api/health').expect(200);
  expect((await stat(cwd)).mode & 0o777).toBe(0o700);
});

test('a database that is killed comes back by itself', async () => {
  const DATA_DIR = await newFolder(0o755);
  const shop = await start({ env: { DATA_DIR } });
  const buyer = shopper(shop);
  const { body } = await buyer.purchase((await buyer.product('unbothered-slime')).id).expect(200);
  const lock = () => readLock({ binaries: '', folder: path.join(DATA_DIR, 'postgres') });
  const { pid } = await lock();
  process.kill(pid, 'SIGKILL');

  await expect.poll(async () => (await lock()).pid, { timeout: 60_000 }).not.toBe(pid);
  await expect.poll(async () => (await shop.api.get('/api/health')).status).toBe(200);
  await buyer.demoPay(body.orderToken).expect(200);
});

test('a disk that fills up is warned of, named as the cause, and recovered from', async ({
  skip,
}) => {
  const DATA_DIR = await newFolder(0o755);
  const mount = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=300m', 'tmpfs', DATA_DIR]);
  skip(mount.status !== 0, 'Only root can mount a small disk');
  onTestFinished(() => void spawnSync('umount', ['--lazy', DATA_DIR]));
  const shop = await start({ env: { DATA_DIR } });
  const owner = await signIn(shop, printedLogin(shop.output()));
  const overview = async () => JSON.stringify((await owner.get('/api/admin/overview')).body);
  const picture = await canvas(400, 400).png().toBuffer();
  const upload = () => owner.post('/api/admin/media/pictures').attach('file', picture, 'a.png');
  async function leaveFree(bytes: number) {
    const { bavail, bsize } = await statfs(DATA_DIR);
    await appendFile(path.join(DATA_DIR, 'filler'), Buffer.alloc(bavail * bsize - bytes));
  }

  expect(await overview()).not.toContain('disk');
  await leaveFree(20 * 2 ** 20);
  expect(await overview()).toContain('disk is almost full');
  await leaveFree(0);
  expect((await upload().expect(507)).body.error).toContain('disk is full');
  expect(await overview()).toContain('disk is full');
  await rm(path.join(DATA_DIR, 'filler'));
  await expect.poll(async () => (await upload()).status, { timeout: 60_000 }).toBe(201);

  await leaveFree(20 * 2 ** 20);
  await owner.post('/api/admin/backups');
  await expect
    .poll(async () => (await owner.get('/api/admin/backups')).body)
    .toMatchObject({ backups: [], failure: expect.stringContaining('no room') });
});
