import { describe, expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { fixtureText } from '../support/fixtures.js';

// Each has the runs `first_plan`, `apply` and `again`, of one resource with a timestamp() and one without.
describe.each(['terraform', 'tofu'])('the output of `%s test -json -verbose`', (tool) => {
  const output = fixtureText('terraform-test', `${tool}.jsonl`);
  const without = (pattern) =>
    output
      .split('\n')
      .filter((line) => !pattern.test(line))
      .join('\n');
  const converged = output.replaceAll('["update"]', '["no-op"]');
  const explain = (input) => driftwatch(['explain', '-', '--json', '--fail-on', 'any'], { input });

  it('gives the plan that follows the apply, in which every change has come back', async () => {
    const { status, json } = await explain(output);
    expect([status, json.plans]).toMatchObject([
      2,
      [
        {
          unit: 'tests/a.tftest.hcl: again',
          changes: [{ address: 'terraform_data.stamp', basis: expect.stringMatching(/history|source/) }],
        },
      ],
    ]);
  });

  it('passes where that plan is empty', async () => {
    expect((await explain(converged)).status).toBe(0);
  });

  it.each([
    ['it is not verbose', without(/"test_plan"|"test_state"/), '-json -verbose'],
    ['nothing is planned after the apply', without(/"again"/), 'no plan after an apply'],
    [
      'only a helper module was applied',
      output.replace(/^.*"test_state".*$/m, (line) => line.replaceAll('terraform_data.', 'helper.')),
      'no plan after an apply',
    ],
    ['it is cut short', converged.slice(0, converged.lastIndexOf('{"@level"')), 'not whole'],
    [
      'a run failed',
      converged.replace('"test_summary":{"status":"pass"', '"test_summary":{"status":"error"'),
      'A run of the test failed',
    ],
  ])('does not pass if %s', async (_, input, words) => {
    expect(await explain(input)).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
  });
});
