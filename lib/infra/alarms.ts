import { Duration, Stack } from 'aws-cdk-lib';
import { Alarm, type AlarmProps, ComparisonOperator, Metric, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { Construct } from 'constructs';
import { type AlarmName, alarmText } from '../report/alarms.js';
import { METRIC_NAMESPACE, METRICS } from '../wiring/names.js';
import type { WorkQueue } from './queues.js';

interface AlarmsProps {
  /** The `service` dimension of the deployment's metrics. */
  readonly name: string;
  readonly runbookUrl?: string;
  readonly plans: WorkQueue;
  readonly alerts: WorkQueue;
}

/** The package and the Terraform module both hold the runbook at this path. */
export const RUNBOOK = 'docs/runbook.md';
const HOUR = Duration.hours(1);

/** Alarms go to a topic of their own, so that they arrive when a channel or a function is what is broken. */
export function createAlarms(
  scope: Construct,
  topic: ITopic,
  { name, plans, alerts, runbookUrl = RUNBOOK }: AlarmsProps,
): void {
  const action = new SnsAction(topic);
  // A topic with a policy of its own no longer lets the account's alarms publish.
  topic.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
      actions: ['sns:Publish'],
      resources: [topic.topicArn],
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
    }),
  );
  topic.masterKey?.grant(new ServicePrincipal('cloudwatch.amazonaws.com'), 'kms:Decrypt', 'kms:GenerateDataKey*');
  const customMetric = (metricName: string): Metric =>
    new Metric({
      namespace: METRIC_NAMESPACE,
      metricName,
      dimensionsMap: { service: name },
      statistic: 'Sum',
      period: HOUR,
    });
  const alarm = (id: AlarmName, props: Pick<AlarmProps, 'metric'> & Partial<AlarmProps>, queueName?: string): Alarm => {
    // An idle queue and a channel that never fails report nothing.
    const defaults = { threshold: 1, evaluationPeriods: 1, treatMissingData: TreatMissingData.NOT_BREACHING };
    const created = new Alarm(scope, id, {
      ...defaults,
      ...props,
      alarmDescription: alarmText(id, runbookUrl, queueName),
    });
    created.addAlarmAction(action);
    return created;
  };

  const deadLetterAlarm = (id: AlarmName, { deadLetters }: WorkQueue): Alarm =>
    alarm(id, { metric: deadLetters.metricApproximateNumberOfMessagesVisible() }, deadLetters.queueName);

  deadLetterAlarm('PlansDeadLettered', plans);
  deadLetterAlarm('AlertsDeadLettered', alerts);
  alarm('PlansBacklog', {
    metric: plans.queue.metricApproximateAgeOfOldestMessage(),
    threshold: HOUR.toSeconds(),
  });
  alarm('AlertsBacklog', {
    metric: alerts.queue.metricApproximateAgeOfOldestMessage(),
    threshold: 2 * HOUR.toSeconds(),
  });
  alarm('DeliveriesFailing', { metric: customMetric(METRICS.deliveriesFailed) });
  // No data means that the sweep has stopped. A new alarm starts in that state, so nobody is told before the first sweep.
  alarm('DigestMissed', {
    metric: customMetric(METRICS.digestUpToDate),
    comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
    evaluationPeriods: 3,
    treatMissingData: TreatMissingData.MISSING,
  }).addInsufficientDataAction(action);
}
