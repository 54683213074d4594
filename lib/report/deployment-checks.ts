import type { AlarmName } from './alarms.js';
import type { Check } from './doctor.js';
import { count, span } from './words.js';

export type CheckSubject =
  | { readonly kind: 'dead-plans' | 'dead-alerts' | 'alarms' | 'sweep' | 'probe-read' }
  | { readonly kind: 'topic' | 'probe-sent'; readonly channel: string };

export type CheckFault =
  /** The check itself failed, for want of a permission for example. */
  | { readonly kind: 'unchecked' | 'failed'; readonly error: string }
  | { readonly kind: 'waiting'; readonly queueUrl: string; readonly messages: number }
  | { readonly kind: 'no-subscriber'; readonly topic: string }
  | { readonly kind: 'overdue'; readonly age?: number }
  | { readonly kind: 'timed-out' };

export interface DeploymentCheck {
  readonly subject: CheckSubject;
  readonly fault?: CheckFault;
}

const runbook = (alarm: AlarmName): string => `See ${alarm} in docs/runbook.md.`;

function wordsOf(subject: CheckSubject): readonly [name: string, remedy: string] {
  switch (subject.kind) {
    case 'dead-plans':
      return ['No plan is in the dead-letter queue', runbook('PlansDeadLettered')];
    case 'dead-alerts':
      return ['No alert is in the dead-letter queue', runbook('AlertsDeadLettered')];
    case 'alarms':
      return ['Alarms reach someone', 'Set `alarmEmails`, and confirm the subscription.'];
    case 'topic':
      return [
        `The topic of channel ${subject.channel} reaches someone`,
        'Set `emails` or `slack`, or subscribe to it.',
      ];
    case 'sweep':
      return ['The hourly sweep runs', runbook('DigestMissed')];
    case 'probe-read':
      return ['A dropped plan is read', ''];
    case 'probe-sent':
      return [`Channel ${subject.channel} takes a message`, runbook('DeliveriesFailing')];
  }
}

function problemOf(subject: CheckSubject, fault: CheckFault, remedy: string): string {
  switch (fault.kind) {
    case 'unchecked':
      return `It could not be checked: ${fault.error}`;
    case 'failed':
      return `${fault.error}. ${remedy}`;
    case 'waiting':
      return `\`${fault.queueUrl}\` holds ${count(fault.messages, 'message')}. ${remedy}`;
    case 'no-subscriber':
      return `\`${fault.topic}\` has no confirmed subscription. ${remedy}`;
    case 'overdue':
      return fault.age === undefined
        ? `It has never finished, which is as it should be in the first hour. ${remedy}`
        : `It last finished ${span(fault.age)} ago. ${remedy}`;
    case 'timed-out':
      return subject.kind === 'probe-read'
        ? "The probe was not read in time. Check the bucket's notification, and the log of the analyze function."
        : 'The probe was not sent in time. Check the log of the notify function, and that --wait is longer than `notifyDelay`.';
  }
}

export function deploymentCheck({ subject, fault }: DeploymentCheck): Check {
  const [name, remedy] = wordsOf(subject);
  return { name, problem: fault && problemOf(subject, fault, remedy) };
}
