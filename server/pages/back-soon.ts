import { PreparedReply } from '../platform/prepared-reply.ts';
import { policyAllowing } from '../platform/security-headers.ts';

const RETRY_SECONDS = 5;

const STYLE = `body{display:grid;place-content:center;min-height:90vh;margin:0 1.5rem;text-align:center;
font:1.125rem/1.5 system-ui,sans-serif}h1{margin:0}p{max-width:26rem}`;

/** Needs nothing from the database, so it cannot know the shop's name or look. */
export const backSoon = (publicUrl: string): PreparedReply =>
  new PreparedReply(
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark light">
<meta http-equiv="refresh" content="${RETRY_SECONDS}">
<title>Back soon</title>
<style>${STYLE}</style>
<main>
<h1>Back soon</h1>
<p>The shop is having a short break. Your cart and orders are safe, and this page will reload by itself.</p>
</main>
</html>`,
    'text/html',
    503,
    { 'Retry-After': String(RETRY_SECONDS), ...policyAllowing(publicUrl, { style: STYLE }) },
  );
