interface EnvironmentSize {
  readonly path: string;
  readonly channels: number;
  readonly bytes: number;
  readonly most: number;
}

const environmentText = (verb: string, { path, channels, bytes, most }: EnvironmentSize): string =>
  `The ${channels} channels of ${path} ${verb} a function's environment to ${bytes} bytes, and Lambda allows ${most}. Use fewer channels, or shorter names for them and their secrets.`;

/** What stops a synthesis. A `path` is the construct's, in the app. */
export const CONSTRUCT_ERRORS = {
  outOfRange: (prop: string, value: number, least: number, most: number): string =>
    `${prop} is ${value}. Lambda allows a whole number from ${least} to ${most}.`,
  unresolved: (path: string): string => `${path} has a setting that is only known at deployment. Give plain values.`,
  retentionOnOwnBucket: (path: string): string =>
    `${path} cannot set planRetention on a bucket of your own. Give that bucket a lifecycle rule.`,
  /** With no channel, it is the topic of the alarms. */
  fifoTopic: (channel?: string): string =>
    `${channel === undefined ? 'alarmTopic' : `The topic of channel "${channel}"`} is a FIFO topic, which cannot be published to. Use a standard topic.`,
  channelName: (name: string): string =>
    `The channel name "${name}" is not 1 to 40 letters, digits, - and _. Rename it.`,
  strayRoute: (channel: string, channels: readonly string[]): string =>
    `A route names the channel "${channel}", and there are only: ${channels.join(', ')}. Add it to \`channels\`.`,
  environmentTooLarge: (size: EnvironmentSize): string => environmentText('bring', size),
  settingsTooLarge: (path: string, bytes: number, most: number): string =>
    `The settings of ${path} take ${bytes} bytes when compressed, and a deployment holds ${most}. Merge ignore rules, routes and the entries of knowledge files with wildcards.`,
  noStackPrefix: (keyPattern: string): string =>
    `Under the key pattern ${keyPattern}, no prefix holds one stack alone. Put {stack}/ before its other parts.`,
  stackPattern: (pattern: string): string =>
    `The stack pattern "${pattern}" is empty, or starts or ends with a slash. Write it as prod/network or prod/*.`,
  containerImage: 'The Terraform module cannot upload a container image',
} as const;

/** What a synthesis only points out. */
export const CONSTRUCT_WARNINGS = {
  environmentSize: (size: EnvironmentSize): string => environmentText('may bring', size),
  alarmTopicKey: (alias: string): string =>
    `CloudWatch cannot publish to an alarmTopic under ${alias}. Give the topic a key of your own, or none.`,
  noAlarmSubscriber:
    "Nobody is subscribed to driftwatch's own alarms. Set `alarmEmails`, or subscribe to `alarmTopic`.",
  dropperKey: (actions: readonly string[]): string =>
    `A pipeline's role is not of this app: allow it ${actions.join(' and ')} on the bucket's key yourself.`,
  importedBucketPolicy: (principal: string, actions: readonly string[], keys: string): string =>
    `The bucket is imported, so ${principal} cannot be added to its policy. Allow it ${actions.join(' and ')} on ${keys} there yourself, or pass a role of this account from Role.fromRoleArn().`,
} as const;
