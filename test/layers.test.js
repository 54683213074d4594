import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, it } from 'vitest';

/** Each may import those before it. */
const LAYERS = [
  'util',
  'plan',
  'knowledge',
  'source',
  'diagnose',
  'inspect',
  'identity',
  'mask',
  'analysis',
  'who',
  'fix',
  'history/runs',
  'history/findings',
  'history/news',
  'history/summaries',
  'review',
  'settings',
  'check',
  'report',
  'service',
  'adapters',
  'cli',
];
const layerOf = (file) => [...LAYERS, 'infra'].find((layer) => file.replaceAll(sep, '/').startsWith(`${layer}/`));
const mayImport = (layer) =>
  layer === 'infra' ? ['infra', 'settings', 'util'] : LAYERS.slice(0, LAYERS.indexOf(layer) + 1);
const sources = readdirSync('lib', { recursive: true }).filter((name) => name.endsWith('.ts'));

it('every file is in a layer', () => {
  expect(sources.filter((file) => !layerOf(file))).toEqual([]);
});

it('each layer imports only what lies below it, and only its own packages', () => {
  const faults = [];
  for (const file of sources) {
    const layer = layerOf(file);
    for (const [, target] of readFileSync(join('lib', file), 'utf8').matchAll(/from '([^']+)';/g)) {
      const isAllowed = target.startsWith('.')
        ? target.endsWith('.json') || mayImport(layer).includes(layerOf(join(dirname(file), target)))
        : !(target.startsWith('aws-cdk-lib') && layer !== 'infra') &&
          !(target.startsWith('@aws-sdk') && !['adapters', 'cli'].includes(layer));
      if (!isAllowed) faults.push(`${file} imports ${target}`);
    }
  }
  expect(faults).toEqual([]);
});
