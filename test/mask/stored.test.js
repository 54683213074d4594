import { expect, it } from 'vitest';
import { maskAgain } from '../../lib/mask/stored.js';

const MASK = '(sensitive value)';
const again = (old, type = 'aws_instance') =>
  maskAgain({ path: 'user_data', before: 'null', after: 'null', ...old }, type);

it.each([
  ['a script', { after: '"#!/bin/sh\\n./setup sunshine\\n"' }],
  ['a line', { inside: [{ path: 'line 2', before: 'null', after: '"join sunshine"' }] }],
  ['a block', { path: 'env[0]', before: '{ name = "X", value = "sunshine" }' }],
  ['a map in a block', { path: 'root_block_device[0]', before: '{ tags = { Name = "sunshine" }, iops = 3000 }' }],
  ['a document', { path: 'ami', before: 'jsonencode({ name = ["sunshine"], pin = 482913 })' }],
  ['a value that lost its start', { before: '…ter\\" sunshine \\"x\\"…' }],
  ['a value that lost its end', { before: '"join sunshine…' }],
  ['a key', { path: 'tags["83bd0c9dsunshine"]' }],
  ['a key in a map', { path: 'tags', after: '{ a83bd0c9dsunshine = "1" }' }],
])('a secret that was stored in %s is masked, and in the advice that quotes it', (_, old) => {
  const { shown, prose, keepsSnippet } = again(old);
  expect(JSON.stringify(shown)).not.toMatch(/sunshine|482913/);
  expect(prose(`Set \`${old.path}\` to \`${old.before}\`.`)).not.toMatch(/sunshine|482913/);
  if (old.before) expect(keepsSnippet(`a = ${old.before}`)).toBe(false);
});

it('what is harmless by its place stays', () => {
  const old = {
    path: 'ingress[0]',
    before: `{ cidr_blocks = ["10.0.0.0/8"], description = ${MASK}, from_port = 8443, protocol = "tcp", … }`,
    after: '(known after apply)',
    inside: [{ path: 'line 12', before: `"host: ${MASK}"`, after: 'base64(… 4.5 MB)' }],
  };
  const { shown, prose, keepsSnippet } = again(old, 'aws_security_group');
  expect(shown).toEqual(old);
  expect(prose('Add `ingress` to `ignore_changes`.')).toBe('Add `ingress` to `ignore_changes`.');
  expect(keepsSnippet('ingress {}')).toBe(true);
});
