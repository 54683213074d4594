import { BaseSequencer } from 'vitest/node';

// Starting a program and forcing a collection take longer the more memory a worker has come to hold, so such tests go
// first. Those of huge inputs follow: they are slow, and their short files would otherwise come last, and run alone.
const IN_ORDER = [
  /test\/(?:review|check|cli)\/|\/memory\./,
  /\/(?:limits|stalls|large-run)\.|test\/(?:lambdas|upgrade|world)\//,
  /./,
];

const turnOf = ({ moduleId }) => IN_ORDER.findIndex((pattern) => pattern.test(moduleId));

export class Sequencer extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((one, other) => turnOf(one) - turnOf(other));
  }
}
