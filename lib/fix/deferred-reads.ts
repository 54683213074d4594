import { verdictIn } from '../diagnose/verdict.js';
import { remedyForWait, waitsOf } from '../inspect/waits.js';
import type { Masked } from '../mask/masked.js';
import type { ResourceChange } from '../plan/model.js';
import { groupBy } from '../util/group-by.js';
import { fixFrom } from './entries.js';
import type { Fix } from './fix.js';
import { declined } from './fix.js';
import { stopWaiting } from './remedies/stop-waiting.js';
import { checked } from './safety.js';
import type { Subject, Symptom } from './symptom.js';
import type { Workspace } from './workspace.js';

/** A changed resource in the code, with its attributes. */
export interface Case extends Subject {
  readonly survived: boolean;
  readonly symptoms: readonly Symptom[];
}

/** The entries for data sources that wait in every run. `others` are those of the plan's other changes. */
export function fixesForReads(cases: readonly Case[], others: readonly Fix[], workspace: Workspace): Fix[] {
  const managed = cases.filter(({ change }) => change.action !== 'read');
  const followersOf = groupBy(managed, ({ diagnosis }) => diagnosis.chain ?? []);
  const fixesOf = groupBy(others, ({ addresses }) => addresses);
  const comesBack = ({ address }: ResourceChange): boolean =>
    (fixesOf.get(address) ?? []).some(
      ({ verdict, safety }) => verdict.cause === 'volatile-input' || safety !== 'manual',
    );
  const isEndedByPatch = ({ address }: ResourceChange): boolean =>
    fixesOf.get(address)?.every(({ safety, init }) => safety !== 'manual' && !init) ?? false;

  return cases
    .filter(({ change }) => change.action === 'read')
    .flatMap((read) => {
      const affected = [...(followersOf.get(read.change.address) ?? []), read];
      const addresses = affected.map(({ change }) => change.address);
      const hasReturned = affected.some(({ survived }) => survived);
      return waitsOf(read.instance, workspace)
        .filter(({ blockers }) => hasReturned || blockers.every(comesBack))
        .map((wait) => {
          const proposal = stopWaiting(wait, read.instance, workspace);
          const endsAnyway = wait.blockers.every(isEndedByPatch);
          const reason = endsAnyway ? 'ends-with-its-root' : wait.isNeeded ? 'not-an-edit' : undefined;
          const attempt = reason ? declined(reason, proposal.trail) : checked(proposal, read, workspace);
          const verdict = { ...verdictIn(read.diagnosis), remedy: remedyForWait<Masked>(wait) };
          return { ...fixFrom(attempt, read, verdict), addresses };
        });
    });
}
