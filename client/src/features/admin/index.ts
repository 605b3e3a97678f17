export { AdminApp } from './admin-app.tsx';
export { Account } from './login/account.tsx';
