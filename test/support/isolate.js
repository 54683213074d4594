import { syncBuiltinESMExports } from 'node:module';
import v8 from 'node:v8';
import { afterAll, vi } from 'vitest';

// A developer's profile, Slack settings or CI system must not leak into a test.
const FOREIGN = [
  /^(?:AWS_(?:PROFILE|SESSION_TOKEN|DEFAULT_REGION|ENDPOINT_URL_)|DRIFTWATCH_|FORCE_COLOR)/,
  /^(?:CI$|CI_|GITHUB_|GITLAB_CI|TF_BUILD|BUILD_BUILDURI|JENKINS_URL|CODEBUILD_|ATLANTIS_|BUILDKITE|CIRCLE|BITBUCKET_)/,
  /^(?:TERRAFORM|TOFU)_CLI_PATH$/,
  // Only the end-to-end tests install packages, and so may need the machine's proxy.
  ...(process.env.CLI_IN_PROCESS ? [/_proxy$/i] : []),
];
for (const name of Object.keys(process.env))
  if (FOREIGN.some((pattern) => pattern.test(name))) delete process.env[name];

// Unit test files share a process, and its modules, so none may leave anything behind for the next.
afterAll(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

// The functions and `scan` trade time for memory as they start, which would slow down every later test of this process.
if (!v8.setFlagsFromString.isFiltered) {
  const { setFlagsFromString } = v8;
  v8.setFlagsFromString = (flag) => /grow/.test(flag) || setFlagsFromString(flag);
  v8.setFlagsFromString.isFiltered = true;
  syncBuiltinESMExports();
}
