import { expect, it } from 'vitest';
import { maskError } from '../../lib/mask/error.js';

it.each([
  'InvalidParameterValue: The parameter MasterUserPassword is not a valid password because it is shorter than 8 characters.',
  'User: arn:aws:sts::123456789012:assumed-role/ci/x is not authorized to perform: secretsmanager:GetSecretValue',
  'operation error RDS: ModifyDBInstance, https response error StatusCode: 400, InvalidParameterCombination: Cannot upgrade postgres from 15.4 to 14.9',
  'timed out waiting for the condition',
  'failed to read credentials from the environment',
  'Invalid value on line 3: the key was not found, and no token could be made',
  'Provider produced inconsistent final plan\nWhen expanding the plan for aws_cloudwatch_log_group.app to include new',
])('%j is shown as it is', (error) => {
  expect(maskError(error)).toBe(error);
});

it.each([
  'password: sunshine',
  'password = sunshine',
  'password=sunshine',
  'the password is sunshine',
  '--token sunshine',
  'The value sunshine is not valid',
  'expected a or b, got sunshine',
  'refused: sunshine',
  'refused: sunshine is too short',
  'creating parameter (sunshine): no room',
  'cannot read map[db:sunshine other sunshine]',
  "Error running command 'login sunshine': exit status 1. Output: tried sunshine and\nthen sunshine again",
  'no good sunshine42x9 here',
])('%j loses the value that it echoes, and stays so', (error) => {
  const masked = maskError(`failed, ${error}`);
  expect(masked).not.toContain('sunshine');
  expect(maskError(masked)).toBe(masked);
});

it('keeps the words around what it masks', () => {
  expect(
    maskError(
      "updating RDS instance (db-0a1b2c3d4e): StatusCode: 400, InvalidParameterValue: 'hunter two' and CANARY-9f3kQ2 are not valid for master_password",
    ),
  ).toBe(
    'updating RDS instance (masked): StatusCode: 400, InvalidParameterValue: (masked) and (masked) are not valid for master_password',
  );
});
