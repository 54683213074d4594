const MEANINGS = {
  PlansDeadLettered: 'Plans could not be taken in',
  AlertsDeadLettered: 'Alerts could not be sent',
  PlansBacklog: 'A plan has waited for over an hour',
  AlertsBacklog: 'An alert has waited for over two hours',
  DeliveriesFailing: 'A channel does not take messages',
  DigestMissed: 'The digest is overdue, or the hourly sweep has stopped',
} as const;

/** Each has a section of the runbook. */
export type AlarmName = keyof typeof MEANINGS;

/** What CloudWatch sends when one of driftwatch's own alarms goes off. */
export const alarmText = (name: AlarmName, runbookUrl: string, deadLetterQueue?: string): string =>
  `driftwatch: ${MEANINGS[name]}${deadLetterQueue ? `, and wait in ${deadLetterQueue}` : ''}. See "${name}" in the runbook: ${runbookUrl}#${name.toLowerCase()}`;
