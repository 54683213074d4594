import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { diagnose } from '../../lib/analysis/diagnose.js';
import { slimPlan } from '../../lib/plan/json/slim.js';
import { readContents } from '../../lib/plan/read.js';
import { refusalText } from '../../lib/report/errors/refusals.js';
import { wordedChange } from './worded.js';

export const fixturePath = (...steps) => join('test/fixtures', ...steps);
export const fixture = (...steps) => readFileSync(fixturePath(...steps));
export const fixtureText = (...steps) => fixture(...steps).toString();
export const fixtureJson = (...steps) => JSON.parse(fixtureText(...steps));
export const fixturesIn = (...steps) => readdirSync(fixturePath(...steps)).sort();

export const JSON_RUNS = /^\d+\.(plan\.json|apply\.\w+|meta\.json)$/;
export const TEXT_RUNS = /^\d+\.(plan(\.stderr)?\.txt|apply\.\w+|meta\.json)$/;

/** The files of a recorded history, by name, each plan before its apply. */
export function recorded(history, pattern = JSON_RUNS) {
  const order = (name) => name.replace('.apply', '.zapply');
  const names = fixturesIn('histories', history).filter((name) => pattern.test(name));
  return names
    .sort((one, other) => (order(one) < order(other) ? -1 : 1))
    .map((name) => [name, fixture('histories', history, name)]);
}

export function sourceOf(content, chunkBytes = 2 ** 16) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, at) =>
    bytes.subarray(at * chunkBytes, (at + 1) * chunkBytes),
  );
  return { bytes: Readable.from(chunks) };
}

/** Throws a refusal on, with the words that people would read as its message. */
export function inWords(error) {
  throw error.name === 'Refusal' ? Object.assign(error, { message: refusalText(error.problem) }) : error;
}

export const read = (content, chunkBytes) => readContents(sourceOf(content, chunkBytes)).catch(inWords);
export const planOf = async (content) => (await read(content)).plans[0];

/** A JSON plan as `push` sends it. */
export async function slimmed(content) {
  const { plans, selections } = await readContents(sourceOf(content), { keepJson: true });
  return slimPlan(selections[0], plans[0].mode, []);
}
export const explain = async (content, keyedHash) =>
  diagnose(await planOf(content), keyedHash).changes.map(wordedChange);
export const actionsOf = ({ changes }) => changes.map(({ action, address }) => `${action} ${address}`).sort();

/** A folder with these files in it, which goes when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'driftwatch-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Array.isArray(files) ? files : Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
