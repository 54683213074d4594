import type { Cause } from '../../diagnose/model.js';
import type { Kind } from '../../history/findings/finding.js';
import type { FindingView } from '../../history/news/view-model.js';
import { glossaryAnchor } from '../headings.js';
import { type Html, html } from './markup.js';

/** What each id in a tag means, for a reader who has come from an alert and has no manual at hand. */
const MEANINGS: Readonly<Record<Kind | Cause, string>> = {
  failing: 'The apply fails on this resource, so each plan has the diff again.',
  flapping: 'The diff is applied and gone, and some plans later it is back. Something else writes the same thing.',
  perpetual: 'The diff was applied, and the next plan has it again.',
  churning: 'Each plan has a new value for it, such as a time or a hash, though nobody has changed the code.',
  drifted: 'It was changed outside Terraform, and the next apply would undo that.',
  repeating: 'Several plans in a row have the diff, and no apply of it was reported between them.',

  'create-only': 'The attribute cannot be updated in place, so any change of it replaces the resource.',
  'real-change': 'An ordinary change, or one that nothing else explains.',
  'competing-owner': 'Two resources, two stacks or a controller write the same thing, and disagree.',
  'external-change': 'The object no longer is as Terraform left it, and the plan puts it back.',
  'deferred-read': 'A data source is read only during the apply, so all that is built on it is unknown in the plan.',
  'upstream-change': 'It changes only because a resource that it refers to does.',
  'volatile-input': 'The code gives a new value in every run, as timestamp() and uuid() do.',
  'tag-conflict': 'A tag is empty, or is also in default_tags, which some releases of the aws provider get wrong.',
  'not-persisted': 'The service accepts the value, but does not keep it or does not return it. It may not be in force.',
  'server-default': 'The service fills in a value that the code leaves out, and each plan tries to remove it.',
  'identifier-form': 'The code and the service use two names for one thing, such as an ID and its ARN.',
  'equivalent-document': 'The code and the service spell one JSON, YAML or XML document in two ways.',
  'value-format': 'The code and the service spell one value in two ways, such as 60s and 1m.',
  reordered: 'The service returns the same elements in another order.',
  'local-path': 'The value is a path on the machine that made the plan, which differs from one run to the next.',
  'sensitivity-only': 'The value stays, and only whether it is marked as sensitive changes.',
  'empty-value': 'One side has no value, and the other an empty one.',
  'computed-unknown': 'The provider plans values as unknown, though nothing that they come from changes.',
  'hidden-change': 'The plan updates the resource, and shows no attribute that differs.',
};

/** The entries for these findings' tags. */
export function glossary(findings: readonly FindingView[]): Html {
  const used = new Set<string>(findings.flatMap(({ kind, cause }) => (kind === 'drifted' ? kind : [kind, cause])));
  const entries = Object.entries(MEANINGS)
    .filter(([id]) => used.has(id))
    .map(
      ([id, meaning]) => html`<div id="${glossaryAnchor(id)}" tabindex="-1"><dt>${id}</dt><dd>${meaning}</dd></div>`,
    );
  if (entries.length === 0) return html``;
  return html`<section id="glossary" class="box panel"><h2>What the tags mean</h2><dl>${entries}</dl></section>`;
}
