import { diagnose } from '../../lib/analysis/diagnose.js';
import { planOf } from '../support/fixtures.js';
import { wordedChange } from '../support/worded.js';

export const explainAfterApply = async (content) =>
  diagnose(await planOf(content), undefined, { afterApply: true }).changes.map(wordedChange);
