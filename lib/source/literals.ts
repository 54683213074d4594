import { scalarText } from '../plan/value.js';
import type { Configuration } from './configuration.js';
import type { Module } from './module.js';
import { argumentOf, type Body, type Expression, type ParsedFile, partsOf, sourceOf, stringOf } from './syntax/tree.js';

/** A text as the code spells it, and the argument or key that it is given to. A template's pieces lie around each `${…}`. */
export interface CodeLiteral {
  readonly name: string;
  readonly pieces: readonly string[];
}

/** The files of the root module, and of the modules that it calls by a path. */
export function localFilesOf(configuration: Configuration): ParsedFile[] {
  const modules = new Set<Module>(configuration.root ? [configuration.root] : []);
  for (const module of modules) {
    for (const call of module.calls) {
      const isLocal = stringOf(argumentOf(call, 'source')?.value)?.startsWith('.');
      const called = isLocal ? configuration.called(module, call, '') : undefined;
      if (called) modules.add(called);
    }
  }
  return [...modules].flatMap(({ files }) => files);
}

/** All but those that the code itself calls sensitive. */
export function* literalsIn(body: Body): Generator<CodeLiteral> {
  const mark = argumentOf(body, 'sensitive')?.value;
  if (mark && sourceOf(mark) !== 'false') return;
  for (const { name, value } of body.attributes) yield* literalsOf(value, name);
  for (const block of body.blocks) yield* literalsIn(block);
}

function* literalsOf(expression: Expression, name: string): Generator<CodeLiteral> {
  if (expression.kind === 'call' && expression.name === 'sensitive') return;
  if (expression.kind === 'literal') {
    yield { name, pieces: [scalarText(expression.value) ?? ''] };
  } else if (expression.kind === 'object') {
    for (const { key, value } of expression.entries) yield* literalsOf(value, stringOf(key) ?? '');
  } else if (expression.kind === 'template' && !expression.hasDirectives) {
    const pieces = [''];
    for (const part of expression.parts) {
      const text = stringOf(part);
      if (text === undefined) yield* literalsOf(part, name);
      pieces.push(text === undefined ? '' : pieces.pop() + text);
    }
    yield { name, pieces };
  } else {
    for (const part of partsOf(expression)) yield* literalsOf(part, name);
  }
}
