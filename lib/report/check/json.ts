import type { CheckedStack } from '../../check/causes.js';
import type { CheckedCause, CheckResult } from '../../check/result.js';
import type { LeftOut, Stack } from '../../check/stack.js';
import { adviceOnFix } from '../advice/patch.js';
import { whoJson } from '../who.js';
import { failureWords } from './failure.js';
import { CONTESTED_WORDS, outcomeWords } from './outcome.js';

// These shapes are public: fields may be added, and none may change or go.

/** Each turns an absolute path into a relative one. */
export interface PathNames {
  /** From the folder that was checked. */
  pathOf(path: string): string;
  /** From the settings file. */
  settingOf(path: string): string;
}

const stackJson = ({ name, folder, foundAs, workspace, varFiles }: Stack, { pathOf }: PathNames): object => ({
  name,
  dir: pathOf(folder),
  foundAs,
  workspace: workspace ?? null,
  varFiles: varFiles.map(pathOf),
});

export const listJson = (stacks: readonly Stack[], leftOut: readonly LeftOut[], paths: PathNames): object => ({
  stacks: stacks.map((stack) => stackJson(stack, paths)),
  leftOut,
});

function checkedJson(checked: CheckedStack, paths: PathNames): object {
  const { stack, status, failure, mode, changes, waiting, ignored } = checked;
  const words = failure && failureWords(failure, paths.settingOf(stack.folder));
  return {
    ...stackJson(stack, paths),
    status,
    error: words ? [words.why, words.fix].filter(Boolean).join(' ') : null,
    mode,
    changes: changes.filter(({ action }) => action !== 'read').length,
    waiting: waiting.map(({ address, action, severity }) => ({ address, action, severity })),
    ignored,
  };
}

function causeJson({ reaches, stacks, returning, severity, patches, isContested }: CheckedCause): object {
  const [first] = reaches;
  const { why, fix } = adviceOnFix(first);
  return {
    cause: first.verdict.cause,
    source: first.source ?? null,
    stacks,
    returning,
    severity,
    noise: reaches.every(({ verdict }) => verdict.noise),
    likely: first.verdict.likely,
    remedy: first.verdict.remedy.kind,
    why,
    fix: isContested ? CONTESTED_WORDS : fix,
    changes: reaches.flatMap(({ stack, changes, followers, who }) =>
      [...changes, ...followers].map(({ address, action, root }) => ({
        stack: stack.name,
        address,
        action,
        root: root ?? null,
        ...whoJson(who?.get(address)),
      })),
    ),
    patches: patches.map(({ safety, edits, shown, outcome }) => ({
      safety,
      files: [...new Set(edits.map(({ file }) => file.path))],
      patch: shown,
      written: outcome?.kind === 'kept',
      outcome: outcome ? outcomeWords(outcome) : null,
    })),
  };
}

export const checkJson = ({ stacks, causes, leftOut }: CheckResult, paths: PathNames): object => ({
  stacks: stacks.map((stack) => checkedJson(stack, paths)),
  causes: causes.map(causeJson),
  leftOut,
});
