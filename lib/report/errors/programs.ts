import type { Masked } from '../../mask/masked.js';
import { shellWord } from '../../util/shell-word.js';

/** A program that was asked to show a plan. One that said nothing could not be started. */
export interface ShowAttempt {
  readonly tool: string;
  readonly said?: Masked;
}

const attemptText = ({ tool, said }: ShowAttempt): string =>
  said === undefined ? `${tool} is not installed` : `${tool} said: ${said}`;

/** Of running Terraform, OpenTofu, Terragrunt and git. */
export const PROGRAM_ERRORS = {
  interrupted: 'It was interrupted.',
  notInstalled: (tool: string): string => `${tool} is not installed. Name the program with --tool.`,
  failed: (tool: string, command: string, said: Masked): string => `\`${tool} ${command}\` failed: ${said}`,
  noPlan: (tool: string): string => `\`${tool} show\` gave no plan.`,
  notShown: (attempts: readonly ShowAttempt[]): string =>
    `It could not be turned into JSON (${attempts.map(attemptText).join('; ')}). Run this in the initialised folder that it was planned in, or name that folder, and give each --var-file that the plan had.`,
  gitFailed: (checkout: string, cause: string | undefined): string =>
    `--base-ref needs git, and a checkout at ${checkout}. It failed with: ${cause}`,
  notFetched(ref: string): string {
    const branch = ref.replace(/^(?:refs\/remotes\/)?origin\//, '');
    const fetch = `git fetch origin ${shellWord(`+refs/heads/${branch}:refs/remotes/origin/${branch}`)}`;
    const then = ref === branch ? `, and give --base-ref origin/${branch}` : '';
    return `The checkout does not have ${ref}, as a shallow one does not. Run \`${fetch}\`${then}. With actions/checkout, set \`fetch-depth: 0\`.`;
  },
} as const;
