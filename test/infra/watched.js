import { App, Stack } from 'aws-cdk-lib';
import { Annotations, Match, Template } from 'aws-cdk-lib/assertions';
import { DriftWatch } from '../../lib/infra/index.js';
import { folderWith } from '../support/fixtures.js';

/** Of the functions' code, which no template needs. */
const NO_COPIES = { 'aws:cdk:disable-asset-staging': true };

/** A stack with the construct in it. */
export function watched(propsFor = () => ({})) {
  const stack = new Stack(new App({ outdir: folderWith(), context: NO_COPIES }), 'Test');
  const watch = new DriftWatch(stack, 'Watch', propsFor(stack));
  return {
    stack,
    watch,
    template: () => Template.fromStack(stack),
    warnings: () =>
      Annotations.fromStack(stack)
        .findWarning('*', Match.anyValue())
        .map(({ entry }) => JSON.stringify(entry.data)),
  };
}
