import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { applyFixes } from '../../lib/fix/apply.js';
import { exactPatchOf, patchOf } from '../../lib/fix/patch.js';
import { proposeFixes } from '../../lib/fix/propose.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { parseAddress } from '../../lib/plan/address.js';
import { readContents } from '../../lib/plan/read.js';
import { Configuration } from '../../lib/source/configuration.js';
import { rootScope } from '../../lib/source/scope.js';
import { locationOf } from '../../lib/source/syntax/lines.js';
import { loadParser } from '../../lib/source/syntax/parser.js';
import { wordedFix } from '../support/worded.js';

export const parser = await loadParser();

/** Stands for `(known after apply)` in a planned value. */
export const UNKNOWN = '<unknown>';

/** `links` has the file that each link leads to. */
export const inMemory = (files, links = {}) => ({
  list: (directory) =>
    Object.keys(files).flatMap((path) => (posix.dirname(path) === directory ? [posix.basename(path)] : [])),
  read: (path) => files[links[path] ?? path],
  misencoded: new Set(),
  isWritable: (path) => !path.startsWith('.terraform/'),
  everything: () =>
    Object.keys({ ...files, ...links }).flatMap((path) =>
      path.startsWith('.terraform/') ? [] : { path, isLink: path in links },
    ),
  realPath: (path) => links[path] ?? path,
  fromTop: (path) => path,
});

export function rootOf(files, inputs, links) {
  const configuration = new Configuration(
    inMemory(typeof files === 'string' ? { 'main.tf': files } : files, links),
    parser,
    inputs,
  );
  return rootScope(configuration);
}

export async function readPlan(bytes) {
  const { plans } = await readContents(
    {
      bytes: (async function* () {
        yield bytes;
      })(),
    },
    { keepState: true },
  );
  return plans[0];
}

export const planIn = (path) => readPlan(readFileSync(path));

const mapped = (value, leaf) => {
  if (Array.isArray(value)) return value.map((item) => mapped(item, leaf));
  if (typeof value !== 'object' || value === null) return leaf(value);
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, mapped(entry, leaf)]));
};

/** One resource's change. `forces` names the attribute that replaces it, and `drifted` says that the refresh saw it change. */
export const change = (address, before, after, more = {}) => ({ address, before, after, ...more });

/** A JSON plan with these changes, and with `state` for the resources that do not change. */
export function planWith(changes, { state = {}, variables = {} } = {}) {
  const entry = (address, more) => {
    const { data, type, name } = parseAddress(address);
    return { address, mode: data ? 'data' : 'managed', type, name, ...more };
  };
  const entryOf = ({ address, before, after, forces, actions, sensitive = {} }) =>
    entry(address, {
      change: {
        actions: actions ?? (forces ? ['delete', 'create'] : ['update']),
        before,
        after: mapped(after, (leaf) => (leaf === UNKNOWN ? null : leaf)),
        after_unknown: mapped(after, (leaf) => leaf === UNKNOWN),
        before_sensitive: sensitive,
        after_sensitive: sensitive,
        replace_paths: forces && [[forces]],
      },
    });
  const values = {
    ...Object.fromEntries(changes.flatMap(({ address, before }) => (before ? [[address, before]] : []))),
    ...state,
  };
  const json = {
    format_version: '1.2',
    terraform_version: '1.15.5',
    variables: Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, { value }])),
    planned_values: { root_module: {} },
    resource_drift: changes
      .filter(({ drifted }) => drifted)
      .map(({ address, before, after }) => entryOf({ address, before: after, after: before })),
    resource_changes: changes.map(entryOf),
    prior_state: {
      values: {
        root_module: { resources: Object.entries(values).map(([address, one]) => entry(address, { values: one })) },
      },
    },
    complete: true,
  };
  return readPlan(Buffer.from(JSON.stringify(json)));
}

export const placeOf = (range) => Object.values(locationOf(range)).join(':');

/** Proposes fixes, and applies all that have a patch. `code` is then main.tf. */
export function fixed(
  given,
  plan,
  { afterApply = true, adopt, varFiles, links, versions = {}, knowledge = builtInKnowledge() } = {},
) {
  const files = typeof given === 'string' ? { 'main.tf': given } : given;
  const root = rootOf(files, { state: plan.state, variables: plan.variables, varFiles }, links);
  const sideFiles = { versions, triggers: {} };
  const found = proposeFixes(root, plan, { afterApply, adopt, sideFiles, knowledge });
  const { changes, mask } = found;
  const fixes = found.fixes.map(wordedFix);
  const patched = applyFixes(fixes, parser).files;
  const after = { ...files, ...Object.fromEntries(patched.map(({ path, after: text }) => [path, text])) };
  return {
    fixes,
    changes,
    files: after,
    code: after['main.tf'],
    patch: patchOf(patched, mask),
    exactPatch: exactPatchOf(patched, mask),
    summary: fixes.map(({ safety, cause, source }) => `${safety} ${cause} ${placeOf(source)}`),
  };
}

export function block(address, ...lines) {
  const [type, name] = address.split('.');
  return `resource "${type}" "${name}" {\n${lines.map((line) => (line ? `  ${line}\n` : '\n')).join('')}}\n`;
}
