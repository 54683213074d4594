import type { Knowledge } from '../knowledge/knowledge.js';
import type { ResourceChange } from '../plan/model.js';
import { isBlank } from '../plan/value.js';
import { nodeOf } from './cascade/node.js';
import type { JudgedChange } from './judge-change.js';
import { rate } from './severity.js';
import { certainVerdict, likelyVerdict } from './verdict.js';

const DRIFT_VERDICTS = {
  empty: likelyVerdict(
    'empty-value',
    { kind: 'refreshed', found: 'empty' },
    { kind: 'apply', caution: 'refresh-only' },
  ),
  deleted: certainVerdict(
    'external-change',
    { kind: 'refreshed', found: 'deleted' },
    { kind: 'find-writer', goal: 'after-deletion' },
  ),
  changed: certainVerdict(
    'external-change',
    { kind: 'refreshed', found: 'changed' },
    { kind: 'find-writer', goal: 'after-refresh' },
  ),
};

/** What the refresh found changed outside Terraform in one resource. */
export function judgeDrift(drift: ResourceChange, knowledge: Knowledge): JudgedChange {
  const node = nodeOf(drift, knowledge);
  const { differences: all, drivers } = node;
  // A refresh that turns null into [] has found no change.
  const changed = all.filter((one) => !drivers.mirrors.has(one) && !(isBlank(one.before) && isBlank(one.after)));
  const onlyFillsIn = all.length > 0 && changed.length === 0;
  const verdict = DRIFT_VERDICTS[onlyFillsIn ? 'empty' : drift.action === 'delete' ? 'deleted' : 'changed'];
  const differences = onlyFillsIn ? all : changed;
  return {
    node,
    verdict,
    causes: [verdict.cause],
    attributes: differences.map((difference) => ({ difference, verdict, forcesReplacement: false, drives: true })),
    survived: false,
    // A refresh-only apply only updates the state.
    ...rate({ ...node, action: 'update', attributes: [], noise: onlyFillsIn }),
  };
}
