export interface Mail {
  /** Shown beside `MAIL_FROM`, unless that has a name of its own. */
  senderName: string;
  to: string;
  replyTo?: string;
  subject: string;
  text: string;
  html: string;
  headers?: Record<string, string>;
}

/** Fails only with a `ProviderError`, which is `not_found` when the server will not take that one recipient. */
export interface Mailer {
  send(mail: Mail): Promise<void>;
  /** Connects and signs in, but sends nothing. */
  verify(): Promise<void>;
}
