/** What the exported tests need beyond Playwright itself. */
import { expect, test, type BrowserContext, type Locator, type Page } from '@playwright/test';
import { createHmac, randomInt, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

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

/** As whole words: "Active" is not in "Inactive", nor "4" in "4.80". */
function hasWords(shown: string, expected: string): boolean {
  const [text, words] = [shown, expected].map(one => squeeze(one).replace(/[‘’]/g, "'").replace(/[“”]/g, '"'));
  const letter = '[0-9A-Za-zÀ-ԯ]';
  const before = (words.match(`^${letter}`) ? `(?<!${letter})` : '') + (/^\d/.test(words) ? '(?<![0-9][.,])' : '');
  const after = (words.match(`${letter}$`) ? `(?!${letter})` : '') + (/\d$/.test(words) ? '(?![.,][0-9])' : '');
  const unsigned = /^[0-9$€£¥]/.test(words) ? '(?<!(?<![0-9A-Za-z])[-−])' : '';
  return words !== '' && new RegExp(before + unsigned + escapePattern(words) + after).test(text);
}

function numbersIn(text: string): number[] {
  return (text.match(/(?:(?<![\w.])(?:[-−–](?: ?[$€£¥])?|\([$€£¥]))?(?:(?<![\w.])\.)?\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b)*/g) ?? []).map(spelled => {
    const digits = spelled.replace(/[^\d.,]/g, '');
    const last = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
    // The last mark is a decimal point unless it repeats, or is a lone comma before three digits.
    const grouping = last < 0 || digits.indexOf(digits[last]) < last || /^[1-9]\d*,\d{3}$/.test(digits);
    const [whole, fraction] = grouping ? [digits, '0'] : [digits.slice(0, last), digits.slice(last + 1)];
    return Number(`${/^[-−–(]/.test(spelled) ? '-' : ''}${whole.replace(/[.,]/g, '')}.${fraction}`);
  });
}

export async function expectValueWords(field: Locator, words: string, { present }: { present: boolean }) {
  const message = `the value ${present ? 'holds' : 'lacks'} "${words}"`;
  await eventually(async () => hasWords(await field.inputValue(), words) === present, message);
}

export async function expectNumber(element: Locator, reading: string, comparison: string, expected: string) {
  expect(numbersIn(expected), `"${expected}" is one number`).toHaveLength(1);
  await eventually(async () => {
    const shown = reading === 'count' ? element.count() : reading === 'value' ? element.inputValue() : element.innerText();
    const numbers = numbersIn(String(await shown));
    const relation = ['<', '=', '>'][Math.sign(numbers[0] - numbersIn(expected)[0]) + 1];
    return numbers.length === 1 && (comparison === '!=' ? relation !== '=' : comparison.includes(relation));
  }, `the ${reading} is a number ${comparison} ${expected}`);
}

export async function expectOrder(earlier: Locator, later: Locator) {
  await eventually(async () => {
    const [first, second] = [await earlier.boundingBox(), await later.boundingBox()];
    if (!first || !second) return false;
    const sameLine = Math.abs(first.y - second.y) < Math.min(first.height, second.height) / 2;
    return sameLine ? first.x < second.x : first.y < second.y;
  }, 'the first comes before the second');
}

export async function expectSorted(elements: Locator, { descending }: { descending: boolean }) {
  await eventually(async () => {
    const texts = (await elements.allInnerTexts()).map(squeeze);
    const units = new Set(texts.map(text => text.toLowerCase().replace(/[^a-z]|s\b/g, '')));
    const numeric = units.size === 1 && texts.every(text => numbersIn(text).length === 1 && !/\..*\./.test(text));
    // Most dates, and amounts in different units, have an order that their text does not show.
    const unordered = /^(\d\d?[/.]\d\d?[/.]\d|\d+,? [A-Za-z]+|[A-Za-z]{3,9}\.? \d\d?, \d)/;
    if (!numeric && texts.every(text => unordered.test(text))) return false;
    const keys = (descending ? texts.reverse() : texts).map(text => (numeric ? numbersIn(text)[0] : text.toLowerCase()));
    return keys.length > 1 && keys.slice(1).every((one, place) => keys[place] <= one);
  }, 'the values are in order');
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

/** Answers are given before their dialogs open. A dialog with none is dismissed. */
class Dialogs {
  private answers: { accept: boolean; text?: string }[] = [];
  private message = '';

  constructor(context: BrowserContext) {
    context.on('dialog', dialog => {
      if (dialog.type() === 'beforeunload') return dialog.accept();
      this.message = dialog.message();
      const answer = this.answers.shift();
      return answer?.accept ? dialog.accept(answer.text ?? dialog.defaultValue()) : dialog.dismiss();
    });
  }

  accept(text?: string) {
    this.answers.push({ accept: true, text });
  }

  dismiss() {
    this.answers.push({ accept: false });
  }

  async expectMessage(words: string) {
    await eventually(() => hasWords(this.message, words), `a dialog says "${words}"`);
  }
}

const dialogsByContext = new WeakMap<BrowserContext, Dialogs>();

export function dialogs(page: Page): Dialogs {
  if (!dialogsByContext.has(page.context())) dialogsByContext.set(page.context(), new Dialogs(page.context()));
  return dialogsByContext.get(page.context())!;
}
