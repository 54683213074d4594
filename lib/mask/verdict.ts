import type { HandEffect } from '../diagnose/by-hand.js';
import type { Quote, Remedy } from '../diagnose/remedy.js';
import type { Verdict } from '../diagnose/verdict.js';
import { asMasked } from './brand.js';
import type { Masked } from './masked.js';
import type { Mask } from './masker.js';
import { isWhole, showPath, showValue } from './show.js';

/** A verdict as it may be stored and shown. */
export type ShownVerdict = Verdict<Masked>;

/** A quote with a mask in it would do harm if it were pasted, so it is left out. The remedy stays what it is. */
export function maskVerdict(verdict: Verdict, mask: Mask): ShownVerdict {
  const { remedy, survivor, byHand } = verdict;
  return {
    ...verdict,
    remedy: maskRemedy(remedy, mask),
    survivor: survivor && maskVerdict(survivor, mask),
    byHand: byHand && { ...byHand, effect: byHand.effect && maskEffect(byHand.effect, mask) },
  };
}

function maskEffect(effect: HandEffect, mask: Mask): HandEffect<Masked> {
  if (effect.did !== 'opened') return effect;
  const { ports, range } = effect;
  return { ...effect, ports: ports && shown(ports, mask), range: range && shown(range, mask) };
}

function maskRemedy(remedy: Remedy, mask: Mask): Remedy<Masked> {
  const line = remedy.setting && shown(remedy.setting.line, mask);
  const entry = remedy.ignorable && shown(remedy.ignorable.entry, mask);
  const quotes = {
    setting: line && { ...remedy.setting, line },
    ignorable: entry && { ...remedy.ignorable, entry },
  };
  return remedy.kind === 'upgrade'
    ? { ...remedy, ...quotes, meanwhile: maskRemedy(remedy.meanwhile, mask) }
    : { ...remedy, ...quotes };
}

function shown({ hcl, path, value }: Quote, mask: Mask): Masked | undefined {
  const isShownWhole = isWhole(showPath(path, mask)) && (value === undefined || isWhole(showValue(value, path, mask)));
  return isShownWhole ? asMasked(hcl) : undefined;
}
