import fc from 'fast-check';
import { expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { folderWith } from '../support/fixtures.js';
import { startFunctions } from '../support/functions.js';
import { applied, change, plan } from '../support/plans.js';
import { rounds } from '../support/seeds.js';
import { filled, PLACES } from './places.js';

const word = fc.stringMatching(/^(?:[bdfgklmnprstvz][aeiou]){4,6}$/);
const secret = fc.oneof(
  word,
  fc.tuple(word, word).map((words) => words.join('-')),
  fc.stringMatching(/^[A-Z][a-z]{4}[A-Za-z\d!#*+_.@-]{4,12}[a-z]\d$/),
  fc.stringMatching(/^[1-9]{8,12}$/),
  fc.stringMatching(/^[\da-f]{32}$/),
  fc.uuid(),
);
/** With the endings that would vouch for a value, if a name could. */
const name = fc
  .tuple(
    fc.stringMatching(/^[A-Z]{2,5}$/),
    fc.constantFrom('', '_ID', '_NAME', '_HOST', '_ARN', '_VERSION', '_HASH'),
    fc.boolean(),
  )
  .map(([stem, ending, isLower]) => (isLower ? (stem + ending).toLowerCase() : stem + ending));

const NAMED_PLACES = [
  (key) => ['aws_lambda_function', { environment: [{ variables: { [key]: '%' } }] }],
  (key) => ['aws_s3_bucket', { tags: { [key]: '%' } }],
  (key) => ['aws_instance', { user_data: `#!/bin/sh\nexport ${key}=%\nrun --${key} %\n` }],
  (key) => ['helm_release', { values: [`app:\n  ${key}: %\n`], set: [{ name: key, value: '%' }] }],
  (key) => ['aws_cloudfront_distribution', { origin: [{ custom_header: [{ name: key, value: '%' }] }] }],
  (key) => ['aws_ecs_task_definition', { container_definitions: JSON.stringify([{ [key]: '%' }]) }],
  (key) => ['kubernetes_manifest', { manifest: { spec: [{ [key]: '%' }] } }],
  (key) => ['terraform_data', { input: [{ [key]: ['%'] }] }],
  (key) => ['acme_service', { things: { [key]: '%' } }],
];
const place = fc.oneof(
  fc.tuple(fc.constantFrom(...NAMED_PLACES), name).map(([make, key]) => make(key)),
  fc.constantFrom(...PLACES).map((attributes) => ['acme_service', attributes]),
);

it('a secret under any name in any free text reaches no output, message, store or log', async () => {
  const secrets = fc.array(fc.tuple(place, secret, secret), { minLength: 25, maxLength: 25 });
  await fc.assert(
    fc.asyncProperty(secrets, async (all) => {
      const world = await startFunctions();
      const changes = all.map(([[type, attributes], old, planned], at) =>
        change(`${type}.r${at}`, filled(attributes, old), filled(attributes, planned)),
      );
      const stack = 'app';
      const uploads = [1, 2].flatMap((run) => [
        world.aws.put(`plans/${stack}/${run}.plan.json`, plan(changes)),
        world.aws.put(`plans/${stack}/${run}.apply.txt`, applied(...changes.map(({ address }) => address))),
      ]);
      uploads.push(world.aws.put(`plans/${stack}/3.plan.json`, plan(changes).slice(0, -9)));
      expect(await world.deliver('analyze', uploads)).toEqual([]);
      const jobs = world.aws.jobs.splice(0);
      expect(await world.deliver('notify', jobs)).toEqual([]);
      const folder = folderWith({
        'app/1.plan.json': plan(changes),
        'app/2.plan.json': plan(changes),
        'main.json': plan(),
      });
      const file = `${folder}/app/1.plan.json`;
      const runs = [
        await driftwatch(['explain', file, '--all']),
        await driftwatch(['explain', file, '--json']),
        await driftwatch([
          'review',
          file,
          '--baseline',
          `${folder}/main.json`,
          '--dir',
          folder,
          '--format',
          'markdown',
        ]),
      ];
      expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
      const places = {
        ...(await world.outputs(jobs)),
        terminal: runs.map(({ stdout, stderr }) => stdout + stderr).join(),
      };
      await world.close();
      for (const [name, seen] of Object.entries(places)) {
        expect(seen, name).toContain(name === 'terminal' ? 'r24' : stack);
        expect(
          all.filter(([, ...values]) => values.some((value) => seen.includes(value))),
          name,
        ).toEqual([]);
      }
    }),
    { ...rounds(1, 400), endOnFailure: true },
  );
});
