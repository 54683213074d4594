import type { Deferral, Remedy } from '../../diagnose/remedy.js';
import type { Masked } from '../../mask/masked.js';
import { parseAddress } from '../../plan/address.js';
import { isBareName } from '../../plan/hcl.js';

/** The HCL under a piece of advice. A remedy that has a patch needs none. */
export function snippetOf(remedy: Remedy<Masked>): string | undefined {
  if (remedy.way) return undefined;
  const { setting, ignorable, wording } = remedy;
  const lifecycle = ignorable && `lifecycle {\n  ignore_changes = [${ignorable.entry}]\n}`;
  const line = setting?.map ? `${setting.map} = {\n  # Keep the other keys.\n  ${setting.line}\n}` : setting?.line;
  switch (remedy.kind) {
    case 'text':
      return remedy.hcl;
    case 'upgrade':
      return snippetOf(remedy.meanwhile);
    case 'ignore':
    case 'keep-one-owner':
      return lifecycle;
    case 'find-writer':
      return line ?? lifecycle;
    case 'pin':
      return KEEPERS[remedy.made];
    case 'stop-waiting':
      return localsFor(remedy.deferral);
    case 'check':
      return undefined;
    default:
      // A fact's own words may say more than this one line does.
      return wording && remedy.kind === 'omit' ? undefined : line;
  }
}

const KEEPERS: Readonly<Record<string, string>> = {
  time: 'resource "time_static" "created" {}',
  uuid: 'resource "random_uuid" "this" {}',
};

function localsFor(deferral: Deferral | undefined): string | undefined {
  const reference = deferral?.by === 'reference' || deferral?.by === 'unclear' ? deferral.reference : undefined;
  if (!reference) return undefined;
  const { type, name, key } = parseAddress(reference.address);
  const hasPlainKey = /^(?:\[\d+\]|\["[\w ./:-]*"\])?$/.test(key);
  if (![type, name, reference.attribute].every(isBareName) || !hasPlainKey) return undefined;
  return `locals {\n  ${name}_${reference.attribute} = ${type}.${name}${key}.${reference.attribute}\n}`;
}
