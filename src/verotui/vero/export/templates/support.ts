/** What the exported tests need beyond Playwright itself. */
import { expect, test, type BrowserContext, type Frame, type Locator, type Page } from '@playwright/test';
import { createHmac, randomInt, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { live } from './environment';

// Values

export const asText = (value: unknown) => String(value ?? null);
export const asOptions = (...values: unknown[]) => values.flat().map(asText);
export const split = (text: string, separator: string) => (separator ? text.split(separator) : [...text]);
export const cssText = (text: string) => text.replace(/[\\"]/g, '\\$&').replace(/\n/g, ' ');
export const escapePattern = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
export const randomNumber = (low: number, high: number) => randomInt(Math.min(low, high), Math.max(low, high) + 1);
export const uuid = () => randomUUID();

export function asNumber(value: unknown): number {
  if (!Number.isFinite(Number(value))) throw new Error(`"${value}" is not a number`);
  return Number(value);
}

export function contains(whole: unknown, part: unknown): boolean {
  return Array.isArray(whole) ? whole.includes(part) : typeof whole === 'string' && whole.includes(asText(part));
}

export function generate(letters: string, least: number, most: number): string {
  const pool = [...letters];
  return Array.from({ length: randomNumber(least, most) }, () => pool[randomInt(pool.length)]).join('');
}

export function oneTimeCode(seed: string): string {
  const digits = [...seed.replace(/[\s=-]/g, '').toUpperCase()].map(one => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(one));
  if (!digits.length || digits.includes(-1)) throw new Error('The seed of the one-time code is not Base32');
  const bits = digits.map(digit => digit.toString(2).padStart(5, '0')).join('');
  const key = Buffer.from((bits.match(/.{8}/g) ?? []).map(byte => parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(Date.now() / 30_000), 4);
  const digest = createHmac('sha1', key).update(counter).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1_000_000).padStart(6, '0');
}

/** A date counted from today. */
export function dateText(pattern: string, { days, months }: { days: number; months: number }): string {
  const today = new Date();
  const lastOfMonth = new Date(today.getFullYear(), today.getMonth() + months + 1, 0).getDate();
  const day = new Date(today.getFullYear(), today.getMonth() + months, Math.min(today.getDate(), lastOfMonth) + days);
  const [year, month, date] = [day.getFullYear(), day.getMonth() + 1, day.getDate()].map(String);
  const name = day.toLocaleString('en', { month: 'long' });
  const parts: Record<string, string> = {
    YYYY: year, YY: year.slice(-2), MMMM: name, MMM: name.slice(0, 3),
    MM: month.padStart(2, '0'), M: month, DD: date.padStart(2, '0'), D: date,
  };
  return pattern.replace(/YYYY|YY|MMMM|MMM|MM|M|DD|D/g, token => parts[token]);
}

// Variables and data rows

export type Data = (name: string) => string;

export function env(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`The environment variable ${name} is not set`);
  return value;
}

const key = (name: string) => name.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();

/** Each row gives its values, and the environment's for any other name. */
export function dataRows(path: string, names: string[]): (Data & { id: string })[] {
  const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(resolve(__dirname, path)));
  const isJson = /^\s*(\[\s*\{|\{\s*")/.test(text);
  const records = isJson ? jsonRecords(text) : csvRecords(text, [...names.map(key), 'testcaseid']);
  if (!records.length) throw new Error(`${path} has no rows`);
  const ids = new Set<string>();
  return records.map((record, place) => {
    const cells = new Map(record.map(([column, value]) => [key(column), value]));
    const given = cells.get('testcaseid') || `row ${place + 1}`;
    const id = ids.has(given) ? `${given} (row ${place + 1})` : given;
    ids.add(id);
    return Object.assign((name: string) => cells.get(key(name)) ?? env(name), { id });
  });
}

function jsonRecords(text: string): [string, string][][] {
  // Numbers stay as they are spelled: 1.50 is not 1.5 to a form.
  const parse = (json: string) =>
    JSON.parse(json.replace(/"(?:\\.|[^"\\])*"|(-?\d[\d.eE+-]*)/g, (all, number) => (number ? `"${number}"` : all)));
  let content;
  try {
    content = parse(text);
  } catch {
    content = text.split('\n').filter(line => line.trim()).map(parse);
  }
  const records: object[] = Array.isArray(content) ? content : (Object.values(content).find(Array.isArray) ?? [content]);
  return records.map(record => Object.entries(record).map(([name, value]) => [name, String(value ?? '')]));
}

/** The header is the row that has the most of the wanted names, whichever delimiter that takes. */
function csvRecords(text: string, wanted: string[]): [string, string][][] {
  let best = { score: -1, table: [] as string[][] };
  for (const delimiter of ',;\t|') {
    const cell = new RegExp(`(?: *"((?:""|[^"])*)" *|([^${delimiter}\\n]*))([${delimiter}]|\\n|$)`, 'g');
    const rows: string[][] = [[]];
    for (const [, quoted, bare, end] of `${text.replace(/\r\n?/g, '\n').replace(/[\u00a0\u202f]/g, ' ')}\n`.matchAll(cell)) {
      rows[rows.length - 1].push((quoted?.replace(/""/g, '"') ?? bare).trim().replace(/^="(.*)"$/, '$1'));
      if (end !== delimiter) rows.push([]);
    }
    const table = rows.filter(row => row.join(''));
    table.slice(0, 20).forEach((row, place) => {
      const score = wanted.filter(name => row.map(key).includes(name)).length;
      if (score > best.score) best = { score, table: table.slice(place) };
    });
  }
  const [header, ...body] = best.table;
  return body
    .filter(row => row.join() !== header.join() && !(row[0].startsWith('#') && row.length === 1 && header.length > 1))
    .map(row => header.map((column, place) => [column, row[place] ?? '']));
}

// Waiting

/** Lets the page catch up, before a look that does not retry or that would pass too early. */
export async function settle(page: Page) {
  try {
    await page.waitForLoadState();
    await page.evaluate(() => new Promise<void>(done => {
      let timer = setTimeout(done, 300);
      const observer = new MutationObserver(() => { clearTimeout(timer); timer = setTimeout(done, 300); });
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      setTimeout(() => { observer.disconnect(); done(); }, 2500);
    }));
  } catch {
    await page.waitForLoadState(); // It went on to another page.
  }
}

const eventually = (probe: () => boolean | Promise<boolean>, message: string) => expect.poll(probe, message).toBe(true);

// Checks

const squeeze = (text: string) => text.trim().replace(/\s+/g, ' ');
export const readText = async (element: Locator) => squeeze((await element.textContent()) ?? '');

type Check = Record<string, string | boolean | null>;
type Answer = { holds: boolean; actual: string; undecided?: boolean; needs?: string };

const evaluator = readFileSync(resolve(__dirname, 'evaluator.js'), 'utf8');
const watched = new WeakSet<BrowserContext>();

/** Starts the evaluator with each document, so that it sees what comes and goes between two checks. */
export async function watch(page: Page) {
  if (watched.has(page.context())) return;
  watched.add(page.context());
  await page.context().addInitScript(evaluator);
}

async function call(where: Frame | Locator, name: string, given: unknown = null): Promise<any> {
  const attempt = (source: string) =>
    'evaluateAll' in where
      ? where.evaluateAll(
          (all, [source, name, given]: any) => (source && (0, eval)(source), (window as any)[Symbol.for('vero.page')]?.[name](all, given)),
          [source, name, given],
        )
      : where.evaluate(
          ([source, name, given]: any) => (source && (0, eval)(source), (window as any)[Symbol.for('vero.page')]?.[name](given)),
          [source, name, given],
        );
  return (await attempt('')) ?? attempt(evaluator);
}

async function survey(parent: Frame, check: Check) {
  for (const frame of parent.childFrames().filter(one => one.url())) {
    try {
      const owner = await frame.frameElement();
      if (!(await owner.isVisible())) continue;
      await survey(frame, check);
      await call(parent, 'tell', [owner, await call(frame, 'survey', check)]);
    } catch {
      // The frame has gone. If another has taken its place, the evaluator misses that one's report.
    }
  }
}

async function ask(subjects: (Page | Locator)[], parts: Check): Promise<Answer> {
  const [elements, other] = subjects.map(subject => ('evaluateAll' in subject ? subject : subject.locator('xpath=/*')));
  const check = { ...parts, base: test.info().project.use.baseURL ?? null, run: uuid() };
  try {
    if (other) await call(other, 'hold');
    for (;;) {
      const answer: Answer = await call(elements, 'decide', check);
      if (!answer.needs) return answer;
      if (answer.needs === 'frames') await survey(elements.page().mainFrame(), check);
    }
  } catch (error) {
    if (!/context was destroyed|was detached|Failed to find frame/.test(String(error))) throw error;
    return { holds: false, actual: 'a page that was on its way', undecided: true };
  }
}

async function askUntil(ends: (answer: Answer) => boolean, asking: () => Promise<Answer>, check: Check) {
  for (const deadline = Date.now() + live.timeout; ; await new Promise(done => setTimeout(done, 50))) {
    const isLate = Date.now() > deadline;
    const answer = await asking();
    if (ends(answer)) return answer.holds;
    if (isLate) throw new Error(`Expected ${JSON.stringify(check)}, but found ${answer.actual || 'nothing like it'}.`);
  }
}

/** Has `evaluator.js` decide the check, until it holds or the time is up. */
export async function verify(...given: [...(Page | Locator)[], Check]) {
  const [subjects, check] = [given.slice(0, -1) as Locator[], given[given.length - 1] as Check];
  await askUntil(answer => answer.holds, () => ask(subjects, check), check);
}

/** Looks once, as soon as the subject is there. */
export function holds(...given: [...(Page | Locator)[], Check]): Promise<boolean> {
  const [subjects, check] = [given.slice(0, -1) as Locator[], given[given.length - 1] as Check];
  return askUntil(answer => !answer.undecided, () => ask(subjects, { ...check, once: true }), check);
}

// Actions

/** Slowly, since drag libraries start only after some movement and reorder on a timer. */
export async function drag(source: Locator, onto: Locator | [number, number], edge = '') {
  const page = source.page();
  await source.hover();
  const start = (await source.boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(start.x + start.width / 2 + 6, start.y + start.height / 2 + 6, { steps: 2 });
  await page.waitForTimeout(70);
  if (!Array.isArray(onto)) await onto.scrollIntoViewIfNeeded();
  const box = (await (Array.isArray(onto) ? page.locator('body') : onto).boundingBox())!;
  const share = (near: string, far: string) => (edge === near ? 0.15 : edge === far ? 0.85 : 0.5);
  const [x, y] = Array.isArray(onto) ? onto : [share('left', 'right') * box.width, share('above', 'below') * box.height];
  await page.mouse.move(box.x + x, box.y + y, { steps: 8 });
  for (const nudge of [1, 0, 1, 0]) {
    await page.waitForTimeout(70);
    await page.mouse.move(box.x + x + nudge, box.y + y);
  }
  await page.mouse.up();
}

/** For a list that draws only the items in view. */
export async function scrollUntil(container: Locator, item: Locator) {
  for (let first = true; !(await item.count()); first = false) {
    const moved = await container.evaluate(async (list: Element, toStart) => {
      const scrolls = (e: Element) =>
        e.scrollHeight > e.clientHeight + 2 && !/visible|clip/.test(getComputedStyle(e).overflowY);
      let box = [list, ...Array.from(list.querySelectorAll('*'))].find(scrolls) ?? list;
      while (!scrolls(box) && box.parentElement) box = box.parentElement;
      const before = box.scrollTop;
      box.scrollTo({ top: toStart ? 0 : before + box.clientHeight * 0.9, behavior: 'instant' });
      await new Promise(done => setTimeout(done, 60));
      return toStart || box.scrollTop !== before;
    }, first);
    expect(moved, 'the list has more to show').toBe(true);
  }
}

export async function uploadThrough(button: Locator, files: string | string[]) {
  const [chooser] = await Promise.all([button.page().waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles(files);
}

export async function download(link: Locator, path?: string) {
  const [file] = await Promise.all([link.page().waitForEvent('download'), link.click()]);
  await file.saveAs(path ?? test.info().outputPath(file.suggestedFilename()));
}

// Tabs and dialogs

const visited = new WeakSet<Page>();

async function switchTo(leaving: Page, page: Page): Promise<Page> {
  visited.add(leaving).add(page);
  await page.bringToFront();
  return page;
}

export async function switchToNewTab(page: Page): Promise<Page> {
  const fresh = () => page.context().pages().slice(1).find(tab => tab !== page && !visited.has(tab));
  await eventually(() => fresh() !== undefined, 'a new tab opens');
  return switchTo(page, fresh()!);
}

/** Counting from 1. */
export async function switchToTab(page: Page, number: number): Promise<Page> {
  await eventually(() => page.context().pages()[number - 1] !== undefined, `there is a tab ${number}`);
  return switchTo(page, page.context().pages()[number - 1]);
}

export async function closeTab(page: Page): Promise<Page> {
  const tabs = page.context().pages();
  expect(tabs.length, 'another tab is open').toBeGreaterThan(1);
  await page.close();
  return switchTo(page, tabs[tabs.indexOf(page) + 1] ?? tabs[tabs.length - 2]);
}

/** Answers are given before their dialogs open. A dialog with none is dismissed, but a page with none is left. */
class Dialogs {
  private answers: { accept: boolean; text?: string }[] = [];
  private hasActed = false;
  private message: string | null = null;

  constructor(context: BrowserContext) {
    context.on('dialog', dialog => {
      this.message = dialog.message();
      const answer = this.answers.shift() ?? { accept: dialog.type() === 'beforeunload' };
      return answer.accept ? dialog.accept(answer.text ?? dialog.defaultValue()) : dialog.dismiss();
    });
  }

  accept(text?: string) {
    this.expect(true, text);
  }

  dismiss() {
    this.expect(false);
  }

  /** An answer whose dialog never came lapses, or it would go to this answer's dialog. */
  private expect(accept: boolean, text?: string) {
    if (this.hasActed) this.answers = [];
    this.answers.push({ accept, text });
    [this.hasActed, this.message] = [false, null];
    // This runs once the test awaits its next action.
    queueMicrotask(() => (this.hasActed = true));
  }

  async verify(page: Page, check: Check) {
    await askUntil(answer => answer.holds, () => ask([page], { ...check, said: this.message }), check);
  }
}

const dialogsByContext = new WeakMap<BrowserContext, Dialogs>();

export function dialogs(page: Page): Dialogs {
  if (!dialogsByContext.has(page.context())) dialogsByContext.set(page.context(), new Dialogs(page.context()));
  return dialogsByContext.get(page.context())!;
}

const freshValues = new WeakMap<object, Record<string, string>>();

/** A value that is new for each test, and the same throughout it. */
export function fresh(name: string): string {
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const made = { unique: `u${String(randomInt(1e9)).padStart(9, '0')}`, timestamp: now.replace(/\D/g, ''), today: now.slice(0, 10) };
  if (!freshValues.has(test.info())) freshValues.set(test.info(), made);
  return process.env[name] ?? freshValues.get(test.info())![name];
}
