import { effectOf, type HandEffect } from '../../diagnose/by-hand.js';
import type { Masked } from '../../mask/masked.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import { shellWord } from '../../util/shell-word.js';
import { code, type Terms } from './subject.js';

type Effect = HandEffect<Masked>;

function opened({ ports, range, isOutbound }: Extract<Effect, { did: 'opened' }>, how: string): string {
  const to = range ? ` to ${range}` : '';
  const way = isOutbound ? 'outbound ' : '';
  if (!ports) return `${isOutbound ? 'Outbound' : 'Network'} access was ${how}opened${to}`;
  if (ports === 'all') return `All ${way}ports were ${how}opened${to}`;
  const noun = isOutbound ? 'Outbound port' : 'Port';
  return ports.includes('-') ? `${noun}s ${ports} were ${how}opened${to}` : `${noun} ${ports} was ${how}opened${to}`;
}

/** What was done, in the direction in which it was done: `Port 22 was opened to 0.0.0.0/0`. */
export function deedWords(verdict: ShownVerdict, { path, noun, attribute }: Terms): string {
  const effect = effectOf(verdict);
  const how = verdict.byHand?.needs === 'same-code' ? 'probably ' : '';
  switch (effect?.did) {
    case undefined:
      return `${attribute ? path : `This ${noun}`} was ${how}changed`;
    case 'deleted':
      return `This ${noun} was ${how}deleted`;
    case 'opened':
      return opened(effect, how);
    case 'granted':
      return `Access was ${how}granted${attribute ? ` through ${path}` : ''}`;
    case 'switched-off':
      return `${effect.name} was ${how}switched off`;
    default:
      return `${effect?.name} was ${how}${effect?.did}`;
  }
}

const UNDOINGS: Readonly<Record<Effect['did'], string>> = {
  deleted: 'creates it again, without anything that it held',
  opened: 'closes it',
  granted: 'takes that access away',
  'switched-off': 'switches it on again',
  lowered: 'raises it again',
  raised: 'lowers it again, which may undo an emergency fix',
};

export function undoingWords(verdict: ShownVerdict, { action, noun }: Terms): string {
  const effect = effectOf(verdict);
  const isSeveral = effect?.did === 'opened' && /all|-/.test(effect.ports ?? '');
  const does = isSeveral ? 'closes them' : effect ? UNDOINGS[effect.did] : 'overwrites that';
  return `The next apply ${does}${action === 'replace' ? `, and replaces the ${noun}` : ''}.`;
}

export const TEXT_CAVEAT = 'A variable or a data source could also be the cause: a JSON plan would settle it.';

/** Each is what follows "To undo it," or "To keep it,". */
export function waysOut(
  verdict: ShownVerdict,
  { address, action, noun, fixCommand }: Terms,
): { undo: string; keep: string } {
  const undo = action === 'replace' ? `change it back by hand, since an apply replaces the ${noun}` : 'apply';
  if (effectOf(verdict)?.did === 'deleted') return { undo, keep: 'take it out of the code' };
  if (verdict.byHand?.isSecret) return { undo, keep: 'put the new value where the code reads the secret from' };
  // `code` would cut a long command short.
  const command = `${fixCommand ?? 'driftwatch fix tfplan'} --adopt ${shellWord(address)} --write`;
  return { undo, keep: command.includes('`') ? `run ${code('driftwatch fix --adopt')}` : `run \`${command}\`` };
}
