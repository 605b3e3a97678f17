import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

export interface Received {
  /** Who it was really delivered to, whatever its headers say. */
  recipients: string[];
  subject: string;
  text: string;
  html: string;
  headers: Record<string, string>;
}

const LOGIN = { username: 'postmaster', password: 'carrier-pigeon' };

/** A real SMTP server on loopback. Give `env` to a shop that runs its background jobs. */
export async function startSmtp() {
  const inbox: Received[] = [];
  const settings = { refusing: false };
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    closeTimeout: 100,
    onAuth({ username, password }, _session, done) {
      const right = username === LOGIN.username && password === LOGIN.password;
      done(right ? null : new Error('Wrong login'), { user: username });
    },
    onMailFrom(_address, _session, done) {
      done(settings.refusing ? Object.assign(new Error('Try later'), { responseCode: 451 }) : null);
    },
    onRcptTo({ address }, _session, done) {
      done(
        address.startsWith('gone@')
          ? Object.assign(new Error('No such user'), { responseCode: 550 })
          : null,
      );
    },
    async onData(stream, { envelope }, done) {
      // A shop that is killed leaves its message unfinished.
      const raw = await buffer(stream).catch(() => null);
      if (!raw) return;
      const { subject = '', text = '', html = '', headers } = await PostalMime.parse(raw);
      inbox.push({
        recipients: envelope.rcptTo.map(({ address }) => address),
        subject,
        text,
        html,
        headers: Object.fromEntries(headers.map(({ key, value }) => [key, value])),
      });
      done();
    },
  });
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;

  return {
    env: {
      SMTP_URL: `smtp://${LOGIN.username}:${LOGIN.password}@127.0.0.1:${port}`,
      MAIL_FROM: 'shop@dungeon.example',
    },
    /** As the back office's form takes it. */
    form: {
      host: '127.0.0.1',
      port: String(port),
      user: LOGIN.username,
      password: LOGIN.password,
      from: 'shop@dungeon.example',
    },
    inbox,
    settings,
    to: (address: string) => inbox.filter(({ recipients }) => recipients.includes(address)),
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
