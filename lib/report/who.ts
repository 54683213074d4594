import type { Attribution, WhoUnknown } from '../plan/attribution.js';
import { type Part, type Span, text } from './message.js';
import { minute } from './words.js';

const UNKNOWN: Readonly<Record<WhoUnknown, string>> = {
  'not-found': 'Not found in CloudTrail, which can be late and leaves some writes out.',
  'not-allowed': 'Not allowed to ask CloudTrail: it takes cloudtrail:LookupEvents.',
  'not-looked-up': 'Not looked up. The output of the command with --who says why.',
};

/** People choose their own session names, so the names go as code, which no channel reads as a mention or a link. */
function whoSpans({ changedBy, whoUnknown }: Attribution): Span[] {
  if (!changedBy) return whoUnknown ? [UNKNOWN[whoUnknown]] : [];
  const { principal, event, time, appliedSince } = changedBy;
  return [
    // `arn:aws:sts::123456789012:assumed-role/admin/kim` is `assumed-role/admin/kim`.
    { code: principal.startsWith('arn:') ? principal.split(':').slice(5).join(':') || principal : principal },
    ' called ',
    { code: event },
    ` on ${minute(Date.parse(time))}.`,
    appliedSince ? ' Terraform has written to it since, so that may be an earlier change.' : '',
  ];
}

/** @param address of the resource, where a card is of several */
export function whoParts(attribution: Attribution | undefined, address?: string): Part[] {
  const spans = whoSpans(attribution ?? {});
  return spans.length > 0 ? [text('Who', [...(address ? [{ code: address }, ': '] : []), ...spans])] : [];
}

/** Both fields are left out where `--who` was not asked. */
export const whoJson = ({ changedBy, whoUnknown }: Attribution = {}): object => ({ changedBy, whoUnknown });
