import * as z from 'zod';
import { body, requiredText } from './fields.ts';
import { publicSettings } from './settings.ts';

export const user = z.object({ email: z.string(), name: z.string() });
export type User = z.infer<typeof user>;

export const userReply = z.object({ user: user.nullable() });
export type UserReply = z.infer<typeof userReply>;

const MIN_PASSWORD_LENGTH = 10;
/** bcrypt ignores whatever comes after. */
const MAX_PASSWORD_BYTES = 72;
const FILL_IN = 'Please fill in all fields';

const password = z
  .string(FILL_IN)
  .min(1, FILL_IN)
  .refine((value) => !value.includes('\0'), 'Password holds a character that is not allowed')
  .refine(
    (value) => new TextEncoder().encode(value).length <= MAX_PASSWORD_BYTES,
    `Password must be at most ${MAX_PASSWORD_BYTES} bytes`,
  );

export const newPassword = password.min(
  MIN_PASSWORD_LENGTH,
  `Password must be at least ${MIN_PASSWORD_LENGTH} characters`,
);
export const secretAnswer = requiredText('Answer', 200);
export const ownerEmail = requiredText('Email', 254)
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, 'Email must be an address such as me@example.com');

export const secretAnswerRequest = body({ answer: secretAnswer });
export const loginRequest = body({
  email: requiredText('Email', 254, FILL_IN).toLowerCase(),
  password,
});

export const forgottenPassword = body({ email: ownerEmail });

export const passwordReset = body({
  token: requiredText('token', 100),
  answer: secretAnswer,
  newPassword,
});

export const confirmed = body({ currentPassword: password });

export const passwordChange = confirmed.extend({ newPassword });
export const emailChange = confirmed.extend({ email: ownerEmail });
export const secretChange = confirmed.extend({
  question: publicSettings.shape.secretQuestion,
  answer: secretAnswer,
});

export const SESSION_COOKIE = 'dungeon.sid';
