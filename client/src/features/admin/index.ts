import { onDemand } from '../../lib/on-demand.ts';

export { Account } from './login/account.tsx';

export const AdminApp = onDemand(async () => (await import('./admin-app.tsx')).AdminApp);
