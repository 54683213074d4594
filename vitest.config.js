import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { compiledSources } from './test/support/compiled.js';
import { Sequencer } from './test/support/sequencer.js';

// Whatever the machine's own AWS settings are, no test may reach beyond loopback.
const env = {
  AWS_ACCESS_KEY_ID: 'test',
  AWS_SECRET_ACCESS_KEY: 'test',
  AWS_REGION: 'us-east-1',
  AWS_ENDPOINT_URL: 'http://127.0.0.1:1',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  CHECKPOINT_DISABLE: '1',
  CDK_DISABLE_CLI_TELEMETRY: 'true',
  CDK_DISABLE_VERSION_CHECK: '1',
  // A trace for each construct takes longer than making it.
  CDK_DISABLE_STACK_TRACE: '1',
};

const common = {
  env,
  setupFiles: ['test/support/isolate.js'],
  server: { deps: { external: [/\/dist\//, /\/compiled\//] } },
};
const quick = {
  ...common,
  // The CDK's own check of a template takes seconds to load. The end-to-end tests leave it on.
  env: { ...env, CLI_IN_PROCESS: 'true', CDK_VALIDATION: 'false' },
  globalSetup: ['test/support/compiled.js'],
  // Each worker loads and warms up the code once, and not once for each file.
  isolate: false,
  testTimeout: 120_000,
  hookTimeout: 120_000,
  execArgv: [
    // With every core busy, V8's helper threads only take time from the other worker.
    '--single-threaded-gc',
    '--min-semi-space-size=32',
    '--max-semi-space-size=32',
    '--initial-old-space-size=400',
    // Most code here runs too briefly to repay the optimising compiler.
    '--no-turbo-inlining',
    '--no-flush-bytecode',
    ...(process.versions.node.startsWith('20.') ? ['--interrupt-budget=400000'] : []),
  ],
};

export default defineConfig({
  test: {
    maxWorkers: Math.min(availableParallelism(), 4),
    sequence: { sequencer: Sequencer },
    projects: [
      {
        plugins: [compiledSources],
        test: { ...quick, name: 'unit', include: ['test/**/*.test.js'], exclude: ['test/e2e/**'] },
      },
      {
        test: {
          ...common,
          name: 'e2e',
          include: ['test/e2e/*.test.js'],
          globalSetup: ['test/e2e/tools.js'],
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
