import type { Reason } from '../../diagnose/reason.js';
import type { CodeEdit, Deferral, Remedy, SpellingHint, Way } from '../../diagnose/remedy.js';
import type { Masked } from '../../mask/masked.js';
import { formatPath, parsePath } from '../../plan/path.js';
import { listed } from '../words.js';
import { IDENTIFIER_FORMS } from './names.js';
import type { Terms } from './subject.js';
import { code, inStack, sentences } from './subject.js';

type ShownEdit<Kind> = Extract<Remedy<Masked>, { kind: Kind }>;

/** What to change in the code. With a `way`, it is what the patch does. */
export function editWords(remedy: ShownEdit<CodeEdit['kind']>, reason: Reason, terms: Terms): string {
  const { path, attribute } = terms;
  const lastTime = attribute?.forcesReplacement;
  switch (remedy.kind) {
    case 'write-as-returned':
      return asReturned(remedy, reason, terms);
    case 'reorder':
      return `List the elements of ${path} in the order that is returned${remedy.isSorted && !remedy.way ? ', as `sort()` does' : ''}.`;
    case 'use-attribute':
      return useAttribute(remedy, reason, terms);
    case 'move-argument':
      return remedy.wording ?? `Give that ID as ${code(remedy.to)}, and leave ${code(remedy.from)} out.`;
    case 'set-argument':
      return `Set ${code(`${remedy.name} = true`)}, so that it is compared with the newest revision. That holds only after one more apply. An older provider may lack that argument.`;
    case 'exempt': {
      const kept = remedy.defaults && !remedy.way ? `, beside its defaults ${listed(remedy.defaults.map(code))}` : '';
      return `If the service or a controller is meant to set it, name the field in ${code(remedy.list)}${kept}. \`ignore_changes\` cannot reach it.`;
    }
    case 'spell-out':
      return sentences(spellOut(remedy, terms), lastResort(remedy));
    case 'omit':
      return sentences(omit(remedy, terms), lastResort(remedy));
    case 'adopt':
      if (remedy.what === 'live') return 'Write the live value into the code.';
      return remedy.what === 'version'
        ? `Raise ${path} to the version that runs, and do not apply the older one. Switching automatic upgrades off keeps it from happening again, and leaves patching to you.`
        : `The code leaves ${path} out. Check that the value which it has is right, and write that in.`;
    case 'ignore': {
      const how = ignoring(remedy) ?? `add ${path} to \`ignore_changes\`, which also hides every real change to it`;
      if (remedy.leftTo === 'first-apply')
        return `If it should not follow each release, ${how}. Move it on with \`-replace\` when you choose.`;
      return remedy.leftTo === 'service'
        ? `It is the service's own, and not for you to set: ${how}.`
        : `Check in the audit log that the other writer is meant to set it. If so, ${how}.`;
    }
    case 'pin':
      if (remedy.way) return PINNED[remedy.way] ?? PIN[remedy.made];
      return sentences(
        PIN[remedy.made],
        lastTime && 'A new value replaces it one last time; the present one, written out, does not.',
        lastResort(remedy),
      );
    case 'relative-path':
      return sentences(
        `Give ${path} a path that is the same everywhere: relative to \`path.root\`, without \`abspath()\`, \`path.cwd\` or \`~\`.`,
        lastTime && 'The new path replaces it one last time.',
      );
    case 'do-without-file':
      return remedy.way
        ? 'Give its readers the content from a local, and drop the file. First check that no program opens it by its path.'
        : 'Give what reads the file its content directly, from a local or `templatefile()`, and drop this resource. If a program needs the file, write it in the pipeline from an output, or keep it between runs.';
    case 'log-in-at-provider':
      return 'Log in to the registry in the `provider` block, which is not kept in the state, and leave the user and the password out here.';
    case 'keep-one-owner':
      return sentences(!remedy.sides && doNotApply(reason, terms), keepOneOwner(remedy, reason));
    case 'stop-waiting':
      return `${wayOut(remedy.deferral)} Ending ${pendingChange(remedy.root)} ends this too.`;
  }
}

/** "add `x` to `ignore_changes`, which …", or undefined where it cannot be done. */
export function ignoring({ ignorable }: Remedy<Masked>): string | undefined {
  const check = ignorable?.hasGuessedIndex ? ' (check its indexes, which a text plan does not show)' : '';
  return (
    ignorable && `add ${code(ignorable.entry)} to \`ignore_changes\`${check}, which also hides every real change to it`
  );
}

/** A remedy that has a patch needs none. */
export const lastResort = (remedy: Remedy<Masked>): string | undefined =>
  remedy.ignorable && !remedy.way ? `As a last resort, ${ignoring(remedy)}.` : undefined;

export const pendingChange = (root: string | undefined): string =>
  root ? `the diff of ${code(root)}` : 'the pending change that it waits for';

const HINTS: Readonly<Record<SpellingHint, string>> = {
  'compact-json': 'If that is its compact form with sorted keys, `jsonencode(jsondecode(…))` gives it.',
  trim: 'For the content of a file or a heredoc, `trimspace()` or `chomp()` does that.',
  'pins-version':
    'That pins the version: if the service upgrades itself, raise it after each upgrade, or the plan goes back.',
};

function asReturned(
  remedy: ShownEdit<'write-as-returned'>,
  reason: Reason,
  { path, service, attribute }: Terms,
): string {
  if (reason.kind === 'empty' && attribute) return `Set ${path} to ${code(attribute.before)}, as it is returned.`;
  if (reason.kind === 'other-form') return `Use the ${IDENTIFIER_FORMS[reason.returned]} for ${path}.`;
  const { hint, mayBeRefused, way } = remedy;
  return sentences(
    `Write ${path} as ${service} returns it.`,
    hint && (!way || hint === 'pins-version') && HINTS[hint],
    mayBeRefused && !way && 'If the provider refuses that spelling, only the provider can end this.',
    lastResort(remedy),
  );
}

function useAttribute(remedy: ShownEdit<'use-attribute'>, reason: Reason, { path }: Terms): string {
  const { of, attribute, moves, way } = remedy;
  if (of) {
    const past = way === 'direct-reference' ? ', at this use alone: others need the form that it has now' : '';
    return `Use ${code(`${of}.${attribute}`)} for ${path}${past}.`;
  }
  if (reason.kind === 'canonical-user')
    return 'Name it as an `AWS` principal, by the `iam_arn` of the origin access identity.';
  if (reason.kind !== 'other-form') return `Give ${path} the ${code(attribute ?? 'id')} of the resource that it names.`;
  const form = IDENTIFIER_FORMS[reason.returned];
  if (moves)
    return sentences(
      `Give ${path} the ${form} from the resource or data source that knows the current one. Written out, it would stay at this version.`,
      lastResort(remedy),
    );
  return attribute
    ? `Use the ${form} for ${path}, as the ${code(attribute)} attribute of the ${reason.thing ?? 'resource'} gives it.`
    : `Use the ${form} for ${path}, as an attribute of the resource or of a data source gives it.`;
}

function spellOut({ what }: ShownEdit<'spell-out'>, { path, attribute }: Terms): string {
  if (what === 'empty-element') return `Add ${path} to the configuration, as it is returned.`;
  if (what === 'providers-default')
    return `The configuration does not set ${path}: the planned value is the provider's default. Set it to the value that is returned.`;
  const steps = parsePath(attribute?.path ?? '');
  const parts = (attribute?.inside ?? []).filter(({ after }) => after === 'null').map((part) => code(part.path));
  const whole = parts.length > 0 ? `${listed(parts)} of ${path}` : path;
  const isElement = typeof steps.at(-1) === 'number' && attribute?.after === 'null';
  const removed = isElement ? `what the plan takes out of ${code(formatPath(steps.slice(0, -1)))}` : whole;
  return sentences(
    `If the returned value is the one that you want, spell out ${removed} in the configuration.`,
    what === 'default-without-ids' &&
      'Do not copy an ID or a time that the service made: it may be refused, or be another after the next apply.',
  );
}

function omit({ what, checkFirst, way, unless, wording }: ShownEdit<'omit'>, { path }: Terms): string {
  if (unless) return `Write ${path} only where ${code(unless.argument)} is ${unless.values.map(code).join(' or ')}.`;
  const outOfTags = `take ${path} out of this resource's \`tags\`, and leave \`default_tags\` as they are.`;
  switch (what) {
    case 'value':
    case 'zero':
      if (wording) return wording;
      if (checkFirst) return `The configuration can do without ${path}.`;
      return sentences(
        `Where the configuration sets ${path} to this, leave it out.`,
        // What is left out takes its default, which need not be `false` or `0`.
        what === 'zero' && 'Check that the plan is then empty: if it is not, the default is another value.',
      );
    case 'switched-off':
      return `Write ${path} only while it is switched on, with a \`dynamic\` block. First check that without the block it is off.`;
    case 'repeated-item':
      return 'Take the repeat out of the list. If it was meant to be another item, correct it.';
    case 'tag-in-other-case':
      return 'Keep one of the two keys. Taking one out of `default_tags` takes it off every resource, so first check what reads it.';
    case 'block':
      if (way === 'conditional')
        return `Write ${path} only when it has content. Check in the provider's docs that an empty one switches nothing on.`;
      return `A block can switch something on just by being there, so check in the provider's docs what an empty ${path} does. Leave it out only if that is nothing.`;
    case 'unspecified':
      return `A value that ends in \`_UNSPECIFIED\` means "not set", so leave ${path} out.`;
    case 'empty-tag':
      return way
        ? 'Leave the empty tag out.'
        : `Give ${path} a value that is not empty, or leave the tag out if nothing reads it.`;
    case 'repeated-tag':
    case 'tag-if-repeated':
      return what === 'repeated-tag' || way
        ? `Set the tag in one place: ${outOfTags}`
        : `If \`default_tags\` have it with this value, ${outOfTags}`;
  }
}

const PIN: Readonly<Record<ShownEdit<'pin'>['made'], string>> = {
  time: 'Unless it is meant to change in every run, take the time from the `rfc3339` of a `time_static` resource, whose `triggers` can say when it should move.',
  deadline:
    'Count it from the `rfc3339` of a `time_rotating` resource that rotates well before the time is up. A fixed time would run out.',
  uuid: 'Unless it is meant to change in every run, take the ID from the `result` of a `random_uuid` resource, which keeps it in the state.',
  salted: 'Keep the password, and hash it only once: pass the hash in as a sensitive variable, in place of the call.',
  hash: 'Build the archive reproducibly, with fixed file times and order, so that the same code gives the same hash.',
  other: 'Unless it is meant to change in every run, make it once and keep it, in the state or a secret store.',
  'default-tag':
    'Give that default tag a value that is known while planning and stays the same, such as a variable, or leave it out.',
};

const PINNED: Readonly<Partial<Record<Way, string>>> = {
  'time-static':
    'Take the time once more from a `time_static`, which keeps it. To let it move with each release, give that `triggers`.',
  'time-static-kept':
    'Keep the time that it has now in a `time_static`. To let it move with each release, give that `triggers` in place of `rfc3339`.',
  'time-rotating':
    'Count it from a `time_rotating`, which moves on when half of the time is up. An apply is needed in the other half.',
  'kept-hash': 'Keep the hash in a `terraform_data`, which makes a new one when the password changes.',
  'ignore-changes-but-inputs':
    'Keep the value that it has now with `ignore_changes`. A change of what else it is made of still replaces it, but an edit of its text does not.',
  'random-uuid': 'Take the ID from a `random_uuid`, which keeps one in the state.',
  'random-uuid-imported':
    "Take the ID from a `random_uuid`, and `import` today's ID into it. Delete the `import` after the apply.",
  'ignore-changes': 'Keep the value that it has now with `ignore_changes`, which also hides your own edits to it.',
};

const retire = (which: string): string =>
  `To leave one owner, then replace ${which} with a \`removed\` block that has \`destroy = false\`: deleting it from the code would destroy what it manages.`;

const SEPARATE = 'Nothing is detached meanwhile, but what others add is no longer removed.';

const ONE_OWNER: Readonly<Partial<Record<Way, string>>> = {
  'in-place': 'List that member here too, and keep both resources: deleting either would take access away.',
  inline:
    'Move what the separate resource holds into its owner. A `removed` block forgets that resource without destroying anything.',
  separate: `Give each element a resource of its own. ${SEPARATE}`,
  'separate-imported': `Give each element a resource of its own, and \`import\` what exists. Delete the \`import\` after the apply. ${SEPARATE}`,
  'own-name':
    'Give this one an object of its own, under another name, and leave the shared one to the other. If one object is meant, keep only the `removed` block, and write all that both need in the other.',
  'drop-deprecated': 'Drop the deprecated form from the owner, so that the setting stays as it is now.',
  'ignore-changes': 'Leave that part to the other side, with `ignore_changes`.',
};

function doNotApply(reason: Reason, { attribute }: Terms): string | undefined {
  const rivals = reason.kind === 'rival-blocks' ? reason.rivals : reason.kind === 'rival' ? [reason.address] : [];
  if (!attribute || rivals.length === 0) return undefined;
  return `Do not apply this as it is: it takes away what ${listed(rivals.map(code))} ${rivals.length > 1 ? 'manage' : 'manages'}.`;
}

/** No step of it may take a live object away, as deleting either resource would. */
function keepOneOwner(remedy: ShownEdit<'keep-one-owner'>, reason: Reason): string {
  const { way, sides, wording, ignorable } = remedy;
  const patch = way && ONE_OWNER[way];
  if (patch) return patch;
  if (sides) {
    const [outer, inner] = [sides.holder, sides.challenger].map(inStack);
    if (wording) return `In ${outer}: ${wording}`;
    if (sides.fight === 'removal')
      return `Declare what ${inner} makes in ${outer} too, so that it is left alone. ${retire(code(sides.challenger.address))}`;
    // Of two types, one may be a whole network and the other one tag of it. The plans do not show which is which.
    const afterwards =
      sides.fight === 'one-type'
        ? retire('either of them')
        : 'Delete neither from the code: that would destroy what both manage.';
    return `Agree on one value with all that both need, and write it in ${outer} and in ${inner}. ${afterwards}`;
  }
  if (reason.kind === 'same-object')
    return `If one object is meant, write all that both need in one of them. ${retire('the other')} If two are meant, let go of one in that way, and declare it anew with another ${code(reason.argument)}: changing that in place destroys the shared object.`;
  if (reason.kind !== 'rival')
    return 'Keep one form. Use `import`, or `removed` with `destroy = false`, so that nothing live is gone meanwhile.';
  const other = code(reason.address);
  const agree = `Keep ${other}, and write the same in this resource too, so that both agree${ignorable ? `; or ${ignoring(remedy)}` : ''}.`;
  return wording ?? agree;
}

/** Without `depends_on`, only references keep the order in which things are first made. */
const KEEP_ORDER = 'and pass in the values that it needs, so that the order stays';

function wayOut(deferral: Deferral | undefined): string {
  switch (deferral?.by) {
    case 'module':
      return `Drop the \`depends_on\` of ${code(deferral.caller)}${deferral.mayBeOuter ? ', or of the module around it that has one' : ''}, ${KEEP_ORDER}.`;
    case 'depends_on':
      return 'Drop the `depends_on` of the data source, unless what it reads is made by what it waits for.';
    case 'reference':
      return 'Give the data source its values through `locals`, which it does not wait for, unless it reads what that change alters.';
    default:
      return `If it refers to a resource that changes, give the data source its values through \`locals\`, which it does not wait for. If it or its module has a \`depends_on\`, drop that, ${KEEP_ORDER}.`;
  }
}
