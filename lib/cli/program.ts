import { proxyFetch } from '../adapters/proxy.js';
import { runProgram } from './run-program.js';
import { declareCheck } from './usage/check.js';
import { declareDeployment } from './usage/deployment.js';
import { declareExplain } from './usage/explain.js';
import { declareFix } from './usage/fix.js';
import { declarePush } from './usage/push.js';
import { declareReview } from './usage/review.js';
import { declareScan } from './usage/scan.js';
import { declareSummaries } from './usage/summaries.js';
import { declareTriage } from './usage/triage.js';

/** In the order of the help. */
const COMMANDS = [
  declareCheck,
  declareExplain,
  declareFix,
  declareReview,
  declareScan,
  declarePush,
  declareTriage,
  declareSummaries,
  declareDeployment,
];

export async function main(argv: readonly string[]): Promise<void> {
  await proxyFetch();
  await runProgram(COMMANDS, argv);
}
