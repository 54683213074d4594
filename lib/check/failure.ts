import { maskError } from '../mask/error.js';
import type { Masked } from '../mask/masked.js';
import type { CodeLocation } from '../plan/model.js';

/** Why a stack has no plan. `command` is such as `terraform init`. */
export type PlanFailure =
  | {
      readonly kind: 'failed';
      readonly command: string;
      readonly error: Masked;
      readonly place?: CodeLocation;
      readonly lacksBackendValue?: boolean;
    }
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
const QUOTES_CODE = /^(?:\d{1,9}:|├|with \S{1,1000},$)/;

/** What a command's standard error says: its first error, without the code that it quotes. */
export function failureIn(command: string, errors: string): PlanFailure {
  const lines = errors.split('\n').map((line) => line.trim());
  const names = Array.from(lines.join(' ').matchAll(UNSET_VARIABLE), ([, name]) => name as string);
  if (names.length > 0) return { kind: 'lacks-variables', names: [...new Set(names)] };

  const workspace = /selected workspace "([^"]{1,200})" does not exist/.exec(errors)?.[1];
  if (workspace) return { kind: 'no-workspace', workspace };

  const starts = lines.flatMap((line, at) => (line.startsWith('Error: ') ? [at] : []));
  const [title = '', ...rest] = starts.length > 0 ? lines.slice(starts[0], starts[1]) : lastWords(lines);
  const paragraphs = rest.join('\n').trim().split('\n\n');
  const [, file, line] = rest.map((one) => PLACE.exec(one)).find(Boolean) ?? [];
  const isCode = (paragraph: string): boolean =>
    paragraph.split('\n').some((one) => PLACE.test(one) || QUOTES_CODE.test(one));
  const detail = paragraphs.find((paragraph) => !isCode(paragraph))?.replaceAll('\n', ' ');
  const error = maskError([title.replace(/^Error: /, ''), detail].filter(Boolean).join('. '));
  const lacksBackendValue =
    command.endsWith(' init') && /missing required|required field/i.test(title) && /\bbackend\b/.test(errors);
  return { kind: 'failed', command, error, lacksBackendValue, place: file ? { file, line: Number(line) } : undefined };
}

/** Terragrunt's own errors are log lines. A crash or a wrapper has only its last line to go by. */
function lastWords(lines: readonly string[]): string[] {
  const logged = lines.findIndex((line) => /\bERROR\b/.test(line));
  if (logged < 0) return lines.filter(Boolean).slice(-1);
  const said = [(lines[logged] as string).replace(/^.{0,40}?\bERROR\b/, ''), ...lines.slice(logged + 1, logged + 4)];
  return [said.join(' ').trim()];
}
