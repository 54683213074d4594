import { createHash } from 'node:crypto';

/** Chance that one seed always repeats. */
export class Dice {
  rolls = 0;

  constructor(seed) {
    this.seed = seed;
  }

  below(limit) {
    return (
      createHash('md5')
        .update(`${this.seed} ${this.rolls++}`)
        .digest()
        .readUInt32LE() % limit
    );
  }

  chance(percent) {
    return this.below(100) < percent;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** A key of `weights`, each as likely as its weight. */
  weighted(weights) {
    return this.pick(Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name)));
  }

  shuffled(items) {
    const keyed = items.map((item) => [this.below(1e9), item]);
    return keyed.sort(([one], [other]) => one - other).map(([, item]) => item);
  }
}
