import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, it } from 'vitest';

/** Each may import those before it. */
const LAYERS = [
  'util',
  'wiring',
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
  'check',
  'report',
  'settings',
  'discover',
  'service',
  'migration',
  'adapters',
  'cli',
];
const layerOf = (file) => [...LAYERS, 'infra'].find((layer) => file.replaceAll(sep, '/').startsWith(`${layer}/`));
const mayImport = (layer) =>
  layer === 'infra' ? ['infra', 'settings', 'report', 'wiring', 'util'] : LAYERS.slice(0, LAYERS.indexOf(layer) + 1);
const sources = readdirSync('lib', { recursive: true }).filter((name) => name.endsWith('.ts'));
const textOf = (file) => readFileSync(join('lib', file), 'utf8');
const importsOf = (file) => [...textOf(file).matchAll(/from '([^']+)';/g)].map(([, target]) => target);

it('every file is in a layer', () => {
  expect(sources.filter((file) => !layerOf(file))).toEqual([]);
});

it('each layer imports only what lies below it, and only its own packages', () => {
  const faults = [];
  for (const file of sources) {
    const layer = layerOf(file);
    for (const target of importsOf(file)) {
      const isAllowed = target.startsWith('.')
        ? target.endsWith('.json') || mayImport(layer).includes(layerOf(join(dirname(file), target)))
        : !(target.startsWith('aws-cdk-lib') && layer !== 'infra') &&
          !(target.startsWith('@aws-sdk') && !['adapters', 'cli'].includes(layer));
      if (!isAllowed) faults.push(`${file} imports ${target}`);
    }
  }
  expect(faults).toEqual([]);
});

it('no file imports itself by way of others, even for a type', () => {
  const circles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (trail.includes(file) || done.has(file)) return;
    for (const target of importsOf(file).filter((name) => /^\..*\.js$/.test(name))) {
      visit(join(dirname(file), target.replace(/js$/, 'ts')), [...trail, file]);
    }
    done.add(file);
  };
  for (const file of sources) visit(file, []);
  expect(circles).toEqual([]);
});

it('no two types have one name', () => {
  const places = new Map();
  for (const file of sources) {
    for (const [, name] of textOf(file).matchAll(/^(?:export )?(?:type|interface|class) ([A-Z]\w*)/gm)) {
      places.set(name, [...(places.get(name) ?? []), file]);
    }
  }
  expect([...places].filter(([, files]) => files.length > 1).map((twice) => twice.flat().join(' '))).toEqual([]);
});

it('only the store and the local service reach what knows of earlier releases', () => {
  const reaches = (file) =>
    layerOf(file) !== 'migration' && importsOf(file).some((target) => /\/migration\//.test(target));
  expect(sources.filter(reaches).sort()).toEqual([join('adapters/dynamodb/dynamo-store.ts'), join('cli/local.ts')]);
});

it('no sentence is written outside report/ and the CLI', () => {
  // These quote other programs, to find their words in a log or a file.
  const quoting = /^lib\/plan\/(?:text\/|error-subject|json\/stream)/;
  // A comment, or the description of a field or a resource, documents what it stands beside.
  const documentation =
    /\/\*[\s\S]*?\*\/|\s\/\/ .*|^\/\/.*|(?:^\s*|['`])# .*|(?:describe\(|description\s?[:=]|reason:|error_message =|(?:entry|output)\(\s*'[\w-]+',)\s*['"`].*/gm;
  const files = [
    ...sources.map((file) => join('lib', file)),
    ...readdirSync('lambdas').map((file) => join('lambdas', file)),
  ];
  const sentences = files
    .map((file) => file.replaceAll(sep, '/'))
    .filter((file) => !/^lib\/(?:report|cli)\//.test(file) && !quoting.test(file))
    .flatMap((file) => {
      const code = readFileSync(file, 'utf8').replace(documentation, '');
      const sentence = /['`"](?:[A-Z]\w*|expected|\$\{[\w.]+\}:?)(?: [A-Za-z]+){3}|Error\(\s*['`"]\S+ \w+/g;
      return [...code.matchAll(sentence)].map(([words]) => `${file}: ${words}`);
    });
  expect(sentences).toEqual([]);
});
