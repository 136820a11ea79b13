/** The deployment under test. TEST_ENV names one in environments.json, and STORAGE_STATE a saved login. */
import { test as plain } from '@playwright/test';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { env } from './support';

const file = JSON.parse(readFileSync(resolve(__dirname, 'environments.json'), 'utf-8'));
const name = process.env.TEST_ENV || file.default;
export const live = file.environments[name];
if (!live) throw new Error(`TEST_ENV is ${name}, which environments.json does not have`);
for (const [variable, value] of Object.entries<string>(live.variables)) process.env[variable] ??= value;

/** The project's own values for names that the system sets too, such as USER. */
function beforeTheSystem(): Record<string, string> {
  const path = resolve(__dirname, file.envFile);
  const text = existsSync(path) ? readFileSync(path, 'utf-8').replace(/^\uFEFF/, '') : '';
  const line = /^[ \t]*(?:export +)?(\w+) *= *(?:(["'])(.*?)\2[ \t]*(?:#.*)?|(.*?)(?:[ \t]+#.*)?[ \t]*)$/gm;
  const values = [...text.matchAll(line)].map(([, key, quote, quoted, bare]) => [
    key,
    bare ?? quoted.split('\\' + quote).join(quote),
  ]);
  const isSystem = new RegExp(`^(${file.systemNames})$`);
  return Object.fromEntries([...values, ...Object.entries<string>(live.variables)].filter(([key]) => isSystem.test(key)));
}
const own = beforeTheSystem();

const filled = (setting: object) =>
  JSON.parse(JSON.stringify(setting), (_, one) =>
    typeof one === 'string' ? one.replace(/\{\{\s*(\w+)\s*\}\}/g, (_, variable) => own[variable] ?? env(variable)) : one,
  );

export function contextOptions() {
  const login = live.login ? resolve(__dirname, live.login) : undefined;
  return { ...filled(live.use), storageState: process.env.STORAGE_STATE || login };
}

/** Headers go to the environment's origin alone: Playwright's own ways let them follow a redirect to another site. */
export const test = plain.extend<object, { ownHeaders: void }>({
  ownHeaders: [
    async ({ browser }, use) => {
      // Only once the browser runs, as it needs the system's own HOME and PATH.
      Object.assign(process.env, own);
      const headers = filled(live.headers);
      if (Object.keys(headers).length) {
        const session = await browser.newBrowserCDPSession();
        session.on('Fetch.requestPaused', ({ requestId, request }) => {
          const kept = Object.entries(request.headers).filter(([name]) => !(name.toLowerCase() in headers));
          const entries = [...kept, ...Object.entries<string>(headers)].map(([name, value]) => ({ name, value }));
          session.send('Fetch.continueRequest', { requestId, headers: entries }).catch(() => {});
        });
        await session.send('Fetch.enable', { patterns: [{ urlPattern: `${live.origin}/*` }] });
      }
      await use();
    },
    { scope: 'worker', auto: true },
  ],
});
