import { maskError } from '../mask/error.js';
import type { Masked } from '../mask/masked.js';
import type { CodeLocation } from '../plan/model.js';
import type { FileProblem } from '../plan/refusal.js';

/** Why a stack has no plan. `command` is such as `terraform init`. */
export type PlanFailure =
  | {
      readonly kind: 'failed';
      readonly command: string;
      readonly error: Masked;
      readonly place?: CodeLocation;
      readonly lacksBackendValue?: boolean;
    }
  | { readonly kind: 'refused'; readonly problem: FileProblem }
  | { readonly kind: 'timed-out'; readonly command: string; readonly seconds: number }
  | { readonly kind: 'lacks-variables'; readonly names: readonly string[]; readonly varFiles?: readonly string[] }
  | { readonly kind: 'lacks-backend-settings' }
  | { readonly kind: 'no-workspace'; readonly workspace: string }
  | { readonly kind: 'no-program'; readonly tool: string }
  | { readonly kind: 'no-folder' };

/** Thrown for a stack that cannot be planned. It stops no other. */
export class PlanError extends Error {
  override readonly name = 'PlanError';
  readonly failure: PlanFailure;

  constructor(failure: PlanFailure) {
    super(failure.kind);
    this.failure = failure;
  }
}

const UNSET_VARIABLE = /input variable "([\w-]{1,200})" is not\sset/g;
const PLACE = /^on (\S.{0,500}?) line (\d{1,9})\b/;
/** A line of the user's code, a value that it has, or the resource that it is in. */
const QUOTES_CODE = /^(?:\d{1,9}:|[├│]|with \S{1,1000},$)/;
const TERRAGRUNT_PREFIX = /^[\d:.]{8,12} [A-Z]{4,6}\b/;
const ONLY_INTRODUCES = /^Error: \w{1,20} encountered problems during initiali/;

/** What a command's standard error says. */
export function failureIn(command: string, errors: string): PlanFailure {
  const lines = errors.split('\n').map((line) => line.trim());
  const names = Array.from(lines.join(' ').matchAll(UNSET_VARIABLE), ([, name]) => name as string);
  if (names.length > 0) return { kind: 'lacks-variables', names: [...new Set(names)] };
  const workspace = /selected workspace "([^"]{1,200})" does not exist/.exec(errors)?.[1];
  if (workspace) return { kind: 'no-workspace', workspace };

  const [title = '', ...rest] = firstError(lines);
  const [, file, line] = rest.map((one) => PLACE.exec(one)).find(Boolean) ?? [];
  const prose = rest.filter((one) => !PLACE.test(one) && !QUOTES_CODE.test(one));
  const [detail] = prose.join('\n').trim().split('\n\n');
  return {
    kind: 'failed',
    command,
    error: maskError([title.replace(/^Error: /, ''), detail?.replaceAll('\n', ' ')].filter(Boolean).join('. ')),
    lacksBackendValue:
      command.endsWith(' init') && /missing required|required field/i.test(title) && /\bbackend\b/.test(errors),
    place: file ? { file, line: Number(line) } : undefined,
  };
}

/** Terraform's first error, else Terragrunt's. A crash or a wrapper has only its last line to go by. */
function firstError(logged: readonly string[]): string[] {
  const lines = logged.map((line) => line.replace(TERRAGRUNT_PREFIX, '').trim());
  const start = [
    lines.findIndex((line) => line.startsWith('Error: ') && !ONLY_INTRODUCES.test(line)),
    logged.findIndex((line) => TERRAGRUNT_PREFIX.exec(line)?.[0].endsWith('ERROR')),
  ].find((at) => at >= 0);
  if (start === undefined) return lines.filter(Boolean).slice(-1);
  const end = lines.findIndex((line, at) => at > start && /^(?:Error: |TIP |error occurred|\* Failed)/.test(line));
  return lines.slice(start, end < 0 ? undefined : end);
}
