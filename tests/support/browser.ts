import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  expect as playwrightExpect,
  type Page,
} from '@playwright/test';
import type { Result } from 'axe-core';
import { expect as vitestExpect, inject, type TestContext, test as vitestTest } from 'vitest';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // With one tile for the window, each SVG is drawn once and not for every tile that it touches.
  '--default-tile-width=1312',
  '--default-tile-height=832',
  '--in-process-gpu',
  // Playwright's own setting does not reach an SVG image, whose animation takes a third of a core.
  '--force-prefers-reduced-motion',
  '--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface',
  // A page lives for a second or two, which never repays the caching or optimising of its code.
  '--v8-cache-options=none',
  '--js-flags=--no-turbofan --no-maglev --single-threaded --min-semi-space-size=32',
];
/** Too little for one tile. Pages are laid out as ever, but their pixels are never filled in. */
const NO_PIXELS = '--force-gpu-mem-available-mb=1';
const PATIENCE_MS = 15_000;
/** Chromium logs every refused request, and the shop refuses some by design. */
const REFUSED_API_CALL = /^Failed to load resource: .* status of 4\d\d .*\/api\//;
/** Also runs in blank tabs, which have no storage. */
const PASS_AGE_GATE = `try { sessionStorage.setItem('hasVisited', 'true'); } catch {}`;
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const PHONE = 360;
export const DESKTOP = 1280;

const executablePath = inject('chromiumPath') ?? undefined;

export const test = vitestTest.skipIf(!executablePath);

/** Playwright's, which waits. Its calls count towards Vitest's rule that a test must assert. */
export const expect = new Proxy(playwrightExpect.configure({ timeout: PATIENCE_MS }), {
  apply(target, self, args) {
    vitestExpect.setState({ assertionCalls: vitestExpect.getState().assertionCalls + 1 });
    return Reflect.apply(target, self, args);
  },
});

let browser: Browser;
const contexts: BrowserContext[] = [];
const strayErrors: string[] = [];

interface VisitorOptions extends BrowserContextOptions {
  width?: number;
  /** Meets the age gate, which other visitors have passed. */
  firstVisit?: boolean;
  /** Console errors that the test causes on purpose. */
  expectedErrors?: RegExp;
}

/** A new visitor's tab, with storage of its own. Any other error it logs fails the test. */
export async function newVisitor(baseURL: string, options: VisitorOptions = {}) {
  const { width = DESKTOP, firstVisit, expectedErrors, ...contextOptions } = options;
  const context = await browser.newContext({
    baseURL,
    viewport: { width, height: 800 },
    hasTouch: width < 768,
    reducedMotion: 'reduce',
    ...contextOptions,
  });
  contexts.push(context);
  if (!firstVisit) {
    await context.addInitScript(PASS_AGE_GATE);
    // The gate's fallback, for tests that block storage.
    await context.addCookies([{ name: 'hasVisited', value: 'true', url: baseURL }]);
  }
  context.setDefaultTimeout(PATIENCE_MS);
  context.on('weberror', (error) => strayErrors.push(String(error.error().stack)));
  context.on('console', (message) => {
    const text = `${message.text()} ${message.location().url}`;
    const isExpected = REFUSED_API_CALL.test(text) || expectedErrors?.test(text);
    if (message.type() === 'error' && !isExpected) strayErrors.push(text);
  });
  return context.newPage();
}

async function printScreens() {
  for (const page of contexts.flatMap((context) => context.pages())) {
    const screen = await page.locator('body').ariaSnapshot({ timeout: 2000 }).catch(String);
    console.log(`On screen at ${page.url()}:\n${screen}`);
  }
}

export async function openBrowser(testFile: string) {
  const needsPixels = readFileSync(testFile, 'utf8').includes('.screenshot(');
  const args = needsPixels ? FLAGS : [...FLAGS, NO_PIXELS];
  const launch = () => chromium.launch({ executablePath, args });
  // Very rarely, Chromium crashes as it starts, before it has seen anything of the shop.
  browser = await launch().catch(launch);
}

export async function closeTabs({ task }: TestContext) {
  if (task.result?.state === 'fail') await printScreens();
  const errors = strayErrors.splice(0);
  await Promise.all(contexts.splice(0).map((context) => context.close()));
  strayErrors.length = 0;
  expect(errors, 'errors in the browser').toEqual([]);
}

export function closeBrowser() {
  return browser.close();
}

export function toast(page: Page, message: string | RegExp) {
  return page.getByRole('alert').and(page.locator('[data-in=true]')).filter({ hasText: message });
}

export function button(scope: Pick<Page, 'getByRole'>, name: string | RegExp) {
  return scope.getByRole('button', { name, exact: true });
}

export function link(scope: Pick<Page, 'getByRole'>, name: string | RegExp) {
  return scope.getByRole('link', { name, exact: true });
}

export function heading(scope: Pick<Page, 'getByRole'>, name: string | RegExp) {
  return scope.getByRole('heading', { name, exact: true });
}

export function field(scope: Pick<Page, 'getByLabel'>, label: string) {
  return scope.getByLabel(label, { exact: true });
}

/** A dialog closes by going back, which would interrupt a visit that began too soon. */
export function expectNoDialog(page: Page) {
  return expect(page.getByRole('dialog')).toHaveCount(0);
}

/** Opens the folds of the form on screen. */
export async function unfold(page: Page) {
  await page.locator('main form, dialog form').first().waitFor();
  await page
    .locator('form details:not(details details)')
    .evaluateAll((folds) => folds.forEach((fold) => fold.setAttribute('open', '')));
}

/** Runs every axe rule, and checks that nothing makes the page scroll sideways. */
export async function expectAccessible(page: Page) {
  // The server's drawing is inert, so axe would see an empty page.
  await page.locator('#first-screen').waitFor({ state: 'detached' });
  if (!(await page.evaluate(`'axe' in window`))) await page.evaluate(AXE);
  // Describing every element that passes would take as long as the checks.
  const violations = await page.evaluate<Result[]>(
    `axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)`,
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
  );
  expect(found, `axe on ${page.url()}`).toEqual([]);
  const overflow = await page
    .locator('html')
    .evaluate((html) => html.scrollWidth - html.clientWidth);
  expect(overflow, `sideways scroll on ${page.url()}`).toBeLessThanOrEqual(0);
}

/** Only CSS differs between the widths, so one visit shows both. */
export async function expectAccessibleAtBothWidths(page: Page) {
  const size = page.viewportSize()!;
  await expectAccessible(page);
  await page.setViewportSize({ ...size, width: size.width === PHONE ? DESKTOP : PHONE });
  await expectAccessible(page);
  await page.setViewportSize(size);
}
