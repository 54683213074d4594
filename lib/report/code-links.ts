import type { FindingView } from '../history/news/view-model.js';
import { commitUrl } from './history-words.js';
import type { Span } from './message.js';

type FindingInCode = Pick<FindingView, 'source' | 'lastSeen'>;

/** The finding's line of code, at the commit that last showed the diff. GitHub and GitLab both write it this way. */
export function sourceUrl({ source, lastSeen }: FindingInCode): string | undefined {
  const commit = commitUrl(lastSeen);
  const steps = source?.file.split('/') ?? [];
  // These are outside the repository, or in a module that `init` downloaded.
  const isUntracked = steps.some((step) => ['', '..', '.terraform', '.terragrunt-cache'].includes(step));
  if (!source || !commit || isUntracked) return undefined;
  // The way through bytes replaces half a surrogate pair, on which `encodeURIComponent` would throw.
  const path = steps.map((step) => encodeURIComponent(Buffer.from(step).toString())).join('/');
  return `${commit.replace(/\/commit\/(\w+)$/, '/blob/$1')}/${path}#L${source.line}`;
}

/** `infra/main.tf:12`, as a link where there can be one. */
export function sourceSpans(finding: FindingInCode): Span[] {
  if (!finding.source) return [];
  const [link, place] = [sourceUrl(finding), `${finding.source.file}:${finding.source.line}`];
  return [link ? { link, text: place } : { code: place }];
}
