/** A small seeded source of choices: a counter, scrambled. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed | 0;
  }

  private fraction() {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  between(low: number, high: number) {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  chance(probability: number) {
    return this.fraction() < probability;
  }

  /** Undefined if there is nothing to pick from. */
  pick<T>(options: readonly T[]): T {
    return options[this.between(0, options.length - 1)];
  }

  pickOther<T>(options: readonly T[], current: T): T {
    return this.pick(options.filter((option) => option !== current));
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result: T[] = [];
    for (const item of items) result.splice(this.between(0, result.length), 0, item);
    return result;
  }

  /** Calls `make` between `low` and `high` times. */
  several<T>(low: number, high: number, make: () => T): T[] {
    return Array.from({ length: this.between(low, high) }, make);
  }
}
