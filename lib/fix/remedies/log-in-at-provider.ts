import { quoted } from '../../plan/hcl.js';
import { entryOf, unmarked } from '../../plan/value.js';
import { dependsOn } from '../../source/dependencies.js';
import { providerOf } from '../../source/origin.js';
import { argumentOf, type Block, blocksOf, type Expression, referencesIn, sourceOf } from '../../source/syntax/tree.js';
import { select } from '../../source/traced.js';
import { variationOf } from '../../source/variation.js';
import { addArgument, addMember, addNestedBlock, remove } from '../editing/edits.js';
import { blockText, copyOf } from '../editing/hcl.js';
import type { Edit } from '../fix.js';
import type { Performer } from '../workspace.js';

/** Moves a Helm release's login for an OCI registry into its provider, which keeps no token in the state. */
export const logInAtProvider: Performer = ({ instance, change }, workspace) => {
  const { block, scope, key } = instance;
  const provider = providerOf(instance);
  const [user, password] = [argumentOf(block, 'repository_username'), argumentOf(block, 'repository_password')];
  const url = /^oci:\/\/[\w.:-]+/.exec(String(unmarked(entryOf(change.after, 'repository'))))?.[0];
  // A provider logs in on every plan, also in a workspace whose `count` leaves the release out.
  if (!user || !password || !url || key !== '' || provider?.scope !== scope) return undefined;
  if ([block, provider.block].some(({ file }) => file.dialect !== 'hcl')) return undefined;
  const isOfHelm = ({ labels }: Block): boolean => labels[0]?.startsWith('helm_') ?? false;
  if ([user, password].some(({ value }) => dependsOn(value, scope, isOfHelm))) return undefined;

  const repository = argumentOf(block, 'repository')?.value as Expression;
  const isFixed = variationOf(select(instance.body(), 'repository'), workspace.tree) === 'fixed';
  const isWrittenOut = isFixed && referencesIn(repository).length === 0;
  const login = [
    `url      = ${isWrittenOut ? quoted(url) : `regex("^oci://[^/]+", ${copyOf(repository)})`}`,
    `username = ${copyOf(user.value)}`,
    `password = ${copyOf(password.value)}`,
  ];
  const added = sourceOf(provider.block).includes(url) ? [] : withLogin(provider.block, login);
  return added && { way: 'in-place', edits: [...added, remove(user), remove(password)], trail: [password] };
};

/** Version 3 of the provider turned its blocks into arguments. Undefined where the block does not show which it is. */
function withLogin(provider: Block, login: readonly string[]): Edit[] | undefined {
  if (provider.blocks.length > 0 && blocksOf(provider, 'dynamic').length === 0)
    return addNestedBlock(provider, blockText('registry', login));
  const object = blockText('', login).trimStart();
  const list = argumentOf(provider, 'registries')?.value;
  if (list) return list.kind === 'tuple' && sourceOf(list).includes('\n') ? addMember(list, object) : undefined;
  return argumentOf(provider, 'kubernetes') && addArgument(provider, `registries = [${object}]`);
}
