import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { expect, it } from 'vitest';

it('nothing outside lib/mask makes a Masked', () => {
  const makers = ['lib', 'lambdas']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => file.endsWith('.ts') && !file.startsWith(`lib${sep}mask${sep}`))
    .filter((file) => /\bas Masked\b|mask\/brand\.js/.test(readFileSync(file, 'utf8')));
  expect(makers).toEqual([]);
});
