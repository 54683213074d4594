import type { Errand, Remedy } from '../../diagnose/remedy.js';
import type { Masked } from '../../mask/masked.js';
import { stepsOf } from '../../plan/address.js';
import { listed } from '../words.js';
import { ignoring, lastResort, pendingChange } from './code-edits.js';
import { issueSearch } from './search.js';
import type { Terms } from './subject.js';
import { code, sentences } from './subject.js';

type ShownErrand<Kind> = Extract<Remedy<Masked>, { kind: Kind }>;

const CAUTIONS = (noun: string): Readonly<Record<NonNullable<ShownErrand<'apply'>['caution']>, string>> => ({
  replaces:
    'If the change is meant, apply it: only keeping the old value avoids the replacement. `create_before_destroy` shortens the gap where two can exist at once, and keeps no data.',
  'leaves-old': `If the change is meant, apply it. The old ${noun} then stays as it is, and nothing manages it.`,
  'may-replace':
    'Look for `# forces replacement` in the text of the plan, and check that it is meant before you apply it.',
  destroys: 'Check that this is meant before you apply it. If it was only renamed, add a `moved` block.',
  deposed: 'Apply to destroy it.',
  'refresh-only': 'An `apply -refresh-only` records that.',
});

/** What to do where no edit of the code is the answer. */
export function errandWords(remedy: ShownErrand<Errand['kind']>, terms: Terms): string {
  switch (remedy.kind) {
    case 'apply':
      return remedy.caution ? CAUTIONS(terms.noun)[remedy.caution] : 'Apply it, or take it back in the configuration.';
    case 'retry':
      return 'Put right what the error says, and apply again.';
    case 'mark-sensitive':
      return 'One apply records the marking. If it comes back, mark the value in every run and from every caller: declare the variable `sensitive`, or wrap the value in `sensitive()`.';
    case 'find-writer':
      return findWriter(remedy, terms);
    case 'check':
      return remedy.what === 'value' || remedy.what === 'saved-state'
        ? sentences(
            'The cause is not known.',
            check(remedy, terms),
            lastResort(remedy),
            `Others may have reported it: ${issueSearch(terms)}`,
          )
        : sentences(check(remedy, terms), lastResort(remedy));
    case 'none':
      return sentences(nothingToChange(remedy, terms), lastResort(remedy));
    case 'text':
      return remedy.wording ?? '';
  }
}

function findWriter(remedy: ShownErrand<'find-writer'>, { path }: Terms): string {
  const orIgnore = remedy.ignorable ? `, or ${ignoring(remedy)}` : '';
  return {
    agree: `Find the other writer in the audit log. If what it writes is not meant, stop it. If it is, have both agree on ${path}${orIgnore}.`,
    'agree-or-let-go':
      'Find the other writer in the audit log, and have both agree on the value. If it is another resource that is to let go, use a `removed` block with `destroy = false`: deleting it from the configuration destroys what it manages.',
    'adopt-or-undo': `Find who changed ${path} in the audit log. If the outside value is meant to stay, put it in the configuration; if not, apply, and stop the writer. If nobody did, the service itself returns it so.`,
    'stop-stamp': `It is a time that the writer sets anew, so do not copy it. Stop what writes ${path}${orIgnore}.`,
    'stop-grant':
      'Find who does in the audit log, and stop it. Add it to the configuration only if you know that this access is meant.',
    'stop-deletion': 'Find what deletes it in the audit log, and stop that; or remove it from the configuration.',
    'confirm-deletion':
      'Look for the deletion in the audit log. If there is none, check that its name or ID is written as the API returns it.',
    'one-deployer': `Let one side deploy it: pass the current revision in${orIgnore}.`,
    'after-refresh':
      'Run an ordinary plan to see whether that would be put back. If the outside value is meant to stay, put it in the configuration.',
    'after-deletion':
      'Find who deleted it in the audit log. The next ordinary apply creates it again, unless it is taken out of the configuration.',
  }[remedy.goal];
}

function check(remedy: ShownErrand<'check'>, { path, service, attribute }: Terms): string {
  switch (remedy.what) {
    case 'value': {
      const ways = {
        'set-returned': `; where the argument takes ${code(attribute?.before ?? '')} and that will do, set it`,
        omit: '; it can go only if you do not need it',
      };
      return `Check outside Terraform whether your ${path} is in force. If it is, the provider misreads it: keep it. If not, ${service} ignores it, often because of another setting or until a restart${remedy.otherwise ? ways[remedy.otherwise] : ''}.`;
    }
    case 'nested-defaults':
      return remedy.names
        ? `The API fills in values that the configuration leaves null, ${remedy.areLeaves ? 'namely' : 'under'} ${listed(remedy.names.map(code), 12)}. Spell them out as \`terraform state show\` prints them.`
        : 'Providers do this when the configuration leaves out a nested argument that the API fills in: spell that argument out, as `terraform state show` prints it. A `TF_LOG=debug` log beside the plan, as `debug.log`, names it.';
    case 'order':
      return `The order of ${path} has an effect, so check at ${service} which one is in force. If it is yours, the provider misreads it: keep your order.`;
    case 'removal':
      return `What the plan takes out of ${path} may still grant access. Check at ${service} whether it is there, and if so remove it there.`;
    case 'encoding':
      return "Check in the provider's docs whether the argument takes plain text or base64, or has a twin for the other, and give it that. The returned form, copied as it is, may be encoded twice.";
    case 'saved-state':
      return 'Check that the state is saved after each apply, and look for a newer provider.';
    case 'hashed-input':
      return `Check that ${path} is made from the very thing that is sent, and in the form that the service returns. Do not copy the returned value: later changes would then go unnoticed.`;
    case 'json-plan':
      return 'Look at the JSON plan (`terraform show -json`), which tells them apart; if it shows nothing either, the provider is at fault.';
    case 'values':
      return 'Use `terraform show -json` on the saved plan.';
  }
}

function nothingToChange({ because, other }: ShownErrand<'none'>, { path, address }: Terms): string {
  switch (because) {
    case 'read-only':
      return `${path} cannot be configured, so only the provider can end this.`;
    case 'required':
      return `${path} is required, so only the provider can end this.`;
    case 'providers-default':
      return `The configuration does not set ${path}: the planned value is the provider's default. Only the provider can end this.`;
    case 'provider-bug':
      return 'Only the provider can end this, so keep the configuration as it is.';
    case 'services-own':
      return `${path} is the service's own, and not for you to set: only the provider can end this.`;
    case 'write-only':
      return sentences(
        `Keep ${path}: the value is in force, though it cannot be read back.`,
        other && `Its write-only form, ${code(other)}, is not compared.`,
      );
    case 'meant-to-fire': {
      const rule = JSON.stringify({ address: everyInstanceOf(address), reason: 'Runs on every apply' });
      return `It is a trigger, so it looks meant to fire on every apply. If it is, hear no more of it with this rule under \`ignore\` in driftwatch.config.json: \`${rule}\`. If not, let it depend on what should set it off, such as the hash of a file.`;
    }
    case 'follows':
      return `Nothing to change here: it ends when ${other ? code(other) : 'that resource'} stops changing.`;
    case 'must-wait':
      return `Keep the order: what it waits for may make what is read. It ends when ${other ? code(other) : 'that'} changes only when its inputs do.`;
    case 'triggered':
      return 'Nothing to change here: it ends when what that names stops changing.';
    case 'unknown-input':
      return `The data source needs a value that is not known yet. Ending ${pendingChange(other)} ends this.`;
  }
}

/** In an ignore rule, a resource with no key covers its instances, but a module needs a wildcard. */
const everyInstanceOf = (address: string): string =>
  stepsOf(address)
    .map(({ name, key }, at, steps) => (key && at < steps.length - 1 ? `${name}[*]` : name))
    .join('.');
