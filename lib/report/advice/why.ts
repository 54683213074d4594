import type { Follower, Reason, Volatility } from '../../diagnose/reason.js';
import { DONE, listed } from '../words.js';
import { IDENTIFIER_FORMS, RESPELLINGS } from './names.js';
import type { Terms } from './subject.js';
import { code, inStack, sentences } from './subject.js';

type Of<Kind extends Reason['kind']> = Extract<Reason, { kind: Kind }>;

/** Why a value or a resource changes. */
export function whyWords(reason: Reason, terms: Terms): string {
  const { path, service, attribute } = terms;
  const because = (clause: string, recurs = false): string => withCost(terms, clause, recurs);
  switch (reason.kind) {
    case 'text':
      return reason.why;
    case 'resource':
      return wholeResource(reason, terms);
    case 'edited':
      return edited(reason, terms);
    case 'follows':
      return follows(reason, terms);
    case 'outside':
      return outside(reason, terms);
    case 'not-kept':
      return notKept(reason, terms);
    case 'refreshed':
      return refreshed(reason, terms);
    case 'respelled':
      return because(
        `the configured and the returned ${path} differ only in ${RESPELLINGS[reason.difference]}`,
        reason.recurs,
      );
    case 'other-form': {
      const given = `${reason.thing ? `the ${reason.thing}'s` : 'the'} ${IDENTIFIER_FORMS[reason.given]}`;
      return because(
        `the configuration gives ${given} and ${service} returns its ${IDENTIFIER_FORMS[reason.returned]}`,
        reason.recurs,
      );
    }
    case 'canonical-user':
      return because(`${path} names a principal by its canonical user ID, and AWS returns its ARN`, true);
    case 'reordered':
      return because(`${path} holds the same elements in another order than ${service} returns them in`);
    case 'empty': {
      const [returned, planned] = [attribute?.before, attribute?.after].map((side) =>
        !side || side === 'null' ? 'nothing' : code(side),
      );
      return because(
        `the plan has ${planned} for ${path} and ${service} returns ${returned}: two ways to say "not set"`,
      );
    }
    case 'machine-path':
      return because(
        `${path} names the same file by its path on the machine that ran the plan, which differs between checkouts`,
      );
    case 'marking':
      return because(`${path} ${reason.gains ? 'gains' : 'loses'} its sensitive marking, and its value stays the same`);
    case 'unknown-to-provider':
      return because(`no value changes: the provider marks ${path} as unknown, with no change upstream to explain it`);
    case 'filled-in':
      return because(`${service} fills in what the configuration leaves out of ${path}, and the plan removes it`);
    case 'made-anew':
      return reason.made
        ? because(`${path} takes ${MADE_ANEW[reason.made]}`, true)
        : `The configuration gives ${path} a new value in every run.`;
    case 'unknown-default-tags':
      return `The provider's \`default_tags\` take a new value in every run, as \`timestamp()\` gives it. It cannot see them while it plans, so ${path} seems to go.`;
    case 'empty-tag':
      return `${path} is set to an empty value, which some providers never write: the tag stays as it was, and the diff comes back.`;
    case 'repeated-tag':
      return `${path} changes in \`tags\` but not in \`tags_all\`: the provider's \`default_tags\` already give the resource this tag.`;
    case 'known-writer':
      return reason.evident
        ? because(`${path} is also written by ${reason.owner}, and the plan undoes that`)
        : `${because(`something else also writes ${path}, and the plan undoes that`)} Most often it is ${reason.owner}: check in the audit log that it is, before you adopt the value.`;
    case 'rival': {
      const does = attribute ? `also writes ${path}` : 'removes what this resource makes';
      return because(`${inStack(reason)} ${does}, and each apply of one undoes the other's`);
    }
    case 'volatile-call':
      return because(`${code(`${reason.call}()`)} gives ${path} a new value in every run`, true);
    case 'other-attribute':
      return reason.given === undefined
        ? because(`${path} comes back as the ${code(reason.attribute)} of ${code(reason.of)}`, true)
        : because(
            `${path} is given the ${code(reason.given)} of ${code(reason.of)}, and comes back as its ${code(reason.attribute)}`,
            true,
          );
    case 'other-argument':
      return because(
        `the configuration gives an ID as ${code(reason.from)}, and ${service} returns it as ${code(reason.to)}`,
      );
    case 'newest-from':
      return reason.follow
        ? because(
            `${path} is taken from what runs, through ${code(reason.source)}, and is compared with the last revision that Terraform made`,
          )
        : because(`${code(reason.source)} gives ${path} whatever is newest, which changes with each release`);
    case 'same-object':
      return because(
        `this and ${code(reason.other)} have the same ${code(reason.argument)}, so each apply overwrites one object with the other's settings`,
      );
    case 'switched-off':
      return because(`${path} does not take hold, most likely since ${code(reason.by)} is \`false\``, true);
    case 'written-twice':
      return reason.what === 'tag'
        ? `${path} is also set with its key in another letter case, and ${service} keeps only one of the two here.`
        : because(`${path} repeats an item of its list, and ${service} keeps it only once`, true);
    case 'rival-blocks':
      return `${code(reason.attribute)} of ${code(reason.owner)} and ${listed(reason.rivals.map(code))} each undo the other.`;
  }
}

/** Opens with what the diff costs, where it is a replacement. */
function withCost({ attribute, noun, forgets }: Terms, clause: string, recurs: boolean): string {
  if (!attribute?.forcesReplacement) return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
  const cost = forgets ? 'made again beside the old one' : 'destroyed and made again';
  return `This ${noun} is ${cost}${recurs ? ' on every apply' : ''}, because ${clause}.`;
}

const MADE_ANEW: Readonly<Record<Volatility, string>> = {
  time: 'the time of the run, as `timestamp()` gives it',
  deadline: 'a time that is counted from the run, as `timeadd(timestamp(), …)` gives it',
  uuid: 'a new ID in every run, as `uuid()` gives it',
  salted: 'a hash with a new salt in every run, as `bcrypt()` gives it',
  hash: 'the hash of something that is built anew in every run',
  other: 'a new value in every run',
};

const wholeResource = ({ is }: Of<'resource'>, { noun }: Terms): string =>
  ({
    new: `This ${noun} is new in the configuration.`,
    forgotten: `This ${noun} leaves the state, and is not destroyed.`,
    deposed: 'This is the old object that a failed replacement left behind.',
    'out-of-configuration': `The configuration no longer has this ${noun}.`,
    'to-be-destroyed': `This ${noun} is not to exist after this plan.`,
    tainted: 'It is tainted: an earlier apply failed after creating it.',
    'replaced-on-request': 'Its replacement was asked for with `-replace`.',
    'deleted-outside': `This ${noun} was deleted outside Terraform, and the plan creates it again.`,
    'deleted-after-each-apply': `After each apply, this ${noun} is gone again: something deletes it, or the provider cannot find what it made.`,
    'on-another-machine': 'This file exists only on the machine that applied it, so each fresh runner plans it again.',
    'without-visible-change':
      'No attribute is seen to differ. Text shows `""` and null alike, and hides changes to write-only values and markings.',
    'without-values': 'This form of plan holds no values, so the cause cannot be told.',
  })[is];

const edited = ({ effect }: Of<'edited'>, { path, noun }: Terms): string =>
  ({
    'in-place': `${path} really changes.`,
    replaces: `${path} really changes, and cannot be updated in place: the ${noun} is replaced on every such change.`,
    'replaces-and-forgets': `${path} really changes, and a new ${noun} is made. The old one is not destroyed: it only leaves the state.`,
    'may-replace': `${path} really changes, and the ${noun} is replaced. The plan does not say what forces that.`,
    'not-made-yet': `The change to ${path} has not been made yet.`,
  })[effect ?? 'in-place'];

function notKept({ how }: Of<'not-kept'>, terms: Terms): string {
  const { path, service } = terms;
  if (how === 'no-effect') return `The apply of ${path} does not take hold.`;
  const clauses = {
    'write-only': `${service} never returns ${path}, so each plan sets it again`,
    'not-read-back': `${path} is not stored or not read back, so each plan sets it again`,
    'other-value': `the planned ${path} does not take hold: ${service} keeps returning another value`,
  };
  return withCost(terms, clauses[how], true);
}

function outside({ what }: Of<'outside'>, terms: Terms): string {
  const { path } = terms;
  if (what === 'undone') return `Each apply of ${path} is undone by something else that writes it.`;
  const clauses = {
    changed: `${path} was changed outside Terraform, and the plan puts it back`,
    added: `something else adds ${path} again after each apply removes it`,
    stamped: `something else writes the time into ${path}, and the plan undoes that`,
    granted: `something adds access to ${path} again after each apply removes it`,
    deployed: `something else deploys a newer revision to ${path}, and the plan goes back to an older one`,
    upgraded: `${path} was raised outside Terraform, and the plan asks for the older one`,
  };
  return withCost(terms, clauses[what], false);
}

function refreshed({ found }: Of<'refreshed'>, { path, attributes = [] }: Terms): string {
  const what = attributes.length > 0 ? listed(attributes.map((one) => code(one.path))) : path;
  return found === 'empty'
    ? `The refresh only found ${what} empty in another way than the state has it.`
    : `The refresh found ${what} ${found} outside Terraform.`;
}

function follows({ by, parent, root, waitingModule, hides }: Follower, terms: Terms): string {
  const { path } = terms;
  const pending = `${root ? code(root.address) : 'something that it depends on'} has a pending change`;
  const waitsFor = waitingModule ? `${pending}, for which \`depends_on\` makes ${code(waitingModule)} wait` : pending;
  if (by === 'read') return `It is read during apply, because ${waitsFor}.`;
  if (by === 'trigger')
    return `Its \`replace_triggered_by\` replaces it${root ? `, because ${code(root.address)} is ${DONE[root.action]}` : ''}.`;

  const itsChange =
    parent?.action === 'read' ? `not read until apply while ${waitsFor}` : parent && DONE[parent.action];
  const source = parent ? `${code(parent.address)}, which is ${itsChange}` : 'another resource that this plan changes';
  return sentences(
    withCost(terms, `${path} comes from ${source}`, false),
    hides === 'new-element' && 'It is also new, and the rest of it is an edit.',
    hides === 'edited-read' && `That hides an edit: the data source says something else than ${path} does now.`,
  );
}
