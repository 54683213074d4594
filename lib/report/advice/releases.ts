import type { Annotations } from '../../diagnose/annotate.js';
import type { Upgrade } from '../../diagnose/upgrade.js';
import { majorOf } from '../../knowledge/versions.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import { listed } from '../words.js';
import { code, sentences } from './subject.js';

/** Puts the release that ends a diff in front of the advice, or one that may be of use after it. */
export function withReleases(fix: string, { upgrade, aside, remedy, bug }: ShownVerdict & Annotations): string {
  if (upgrade && remedy.kind !== 'upgrade')
    return `${fix} It ${upgrade.likely ? 'may also be' : 'is also'} fixed in ${releaseOf(upgrade)}.`;
  if (upgrade && remedy.way) return `${upgradeWords(upgrade)} Read its changelog, and run \`terraform init -upgrade\`.`;
  const advice = sentences(fix, bug && !bug.fixedIn && `See ${bug.source}`);
  if (upgrade) {
    const { others = [], from, likely } = upgrade;
    const alsoIn = others.length > 0 && `The attribute also has a fix in ${listed(others)}.`;
    return sentences(
      upgradeWords(upgrade),
      alsoIn,
      `${from === undefined || likely ? 'Otherwise' : 'Until then'}: ${advice}`,
    );
  }
  if (!aside) return advice;
  const [path, release] = [code(aside.path), releaseOf(aside.release)];
  return aside.ifItReturns
    ? `${advice} If ${path} changes again after its apply, that may be fixed in ${release}.`
    : `${advice} The diff in ${path} may be fixed in ${release}.`;
}

const releaseOf = ({ to, provider, link }: Upgrade): string => `${to} of the ${provider} provider (${link})`;

export function upgradeWords({ provider, from, to, link, likely, since }: Upgrade): string {
  if (from === undefined) {
    const range = since ? `from ${since} and under ${to}` : `under ${to}`;
    return `Upgrade the ${provider} provider if it is ${range}: this ${likely ? 'may be' : 'is'} fixed in ${to} (${link}).`;
  }
  const step = likely
    ? `Upgrade the ${provider} provider from ${from}: this may be fixed in ${to} (${link}).`
    : `Upgrade the ${provider} provider from ${from} to ${to} or later, which ends it (${link}).`;
  return majorOf(to) > majorOf(from) ? `${step} That is a new major version, so read its upgrade guide first.` : step;
}
