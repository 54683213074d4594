import { PublishCommand, type SNSClient } from '@aws-sdk/client-sns';
import type { Alert } from '../../history/news/news.js';
import type { WeeklyDigest } from '../../history/summaries/digest.js';
import { alertMessage, PROBE_MESSAGE } from '../../report/alert.js';
import { digestMessage } from '../../report/digest.js';
import { DELIVERY_ERRORS } from '../../report/errors/delivery.js';
import { alertEvent, digestEvent, filterAttributesOf, PROBE_EVENT } from '../../report/events.js';
import { publicationOf, type SnsContent } from '../../report/render/sns.js';
import { type Channel, DeliveryError } from '../../service/ports.js';
import type { TopicFormat } from '../../wiring/names.js';

const LASTING = /^(?:NotFound|AuthorizationError|InvalidParameter|KMS(?:AccessDenied|Disabled|NotFound))/;

export class SnsChannel implements Channel {
  private readonly client: SNSClient;
  private readonly topic: string;
  private readonly format: TopicFormat;
  private readonly target: string;

  constructor(client: SNSClient, topic: string, format: TopicFormat, target = '') {
    this.client = client;
    this.topic = topic;
    this.format = format;
    this.target = target;
  }

  sendAlert(alert: Alert): Promise<undefined> {
    return this.publish({
      facets: filterAttributesOf(alert),
      message: (detail) => alertMessage(alert, { ...detail, target: this.target }),
      event: (most) => alertEvent(alert, most, this.target),
    });
  }

  sendDigest(digest: WeeklyDigest, reportUrl?: string): Promise<void> {
    return this.publish({
      facets: { type: 'digest' },
      message: (detail) => digestMessage(digest, { ...detail, target: this.target }, reportUrl),
      event: (most) => digestEvent(digest, most, reportUrl, this.target),
    });
  }

  sendProbe(): Promise<void> {
    return this.publish({ facets: { type: 'probe' }, message: () => PROBE_MESSAGE, event: () => PROBE_EVENT });
  }

  private async publish(notice: SnsContent): Promise<undefined> {
    const command = new PublishCommand({ TopicArn: this.topic, ...publicationOf(notice, this.format) });
    try {
      await this.client.send(command);
    } catch (error) {
      const { name, message } = error as Error;
      throw new DeliveryError(DELIVERY_ERRORS.snsRefused({ name, message }), { lasting: LASTING.test(name) });
    }
  }
}
