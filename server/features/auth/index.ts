export { accountHandlers } from './account.ts';
export { findOwnerSessionId, isOwner, ownerOnly } from './guards.ts';
export { createOwnerIfMissing, DEFAULT_EMAIL, readOwner, resetOwner } from './owner.ts';
export { loginHandlers } from './routes.ts';
export { isSessionActive, sweepSessionsJob, withSession } from './sessions.ts';
