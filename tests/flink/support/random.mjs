import { createHash } from "node:crypto";

/** A seeded stream of random choices: SHA-256 of the seed and a counter. */
export class Random {
  #seed;
  #blocks = 0;
  #words = [];

  constructor(seed) {
    this.#seed = seed;
  }

  /** From 0 to `limit`, exclusive. */
  below(limit) {
    if (this.#words.length === 0) {
      const block = createHash("sha256")
        .update(`${this.#seed}/${this.#blocks++}`)
        .digest();
      this.#words = Array.from({ length: 8 }, (_, index) => block.readUInt32LE(4 * index));
    }
    return (this.#words.pop() / 2 ** 32) * limit;
  }

  chance(probability) {
    return this.below(1) < probability;
  }

  pick(items) {
    return items[Math.floor(this.below(items.length))];
  }

  shuffled(items) {
    const keyed = items.map((item) => [this.below(1), item]);
    return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  hex(digits) {
    return Array.from({ length: digits }, () => this.pick("0123456789abcdef")).join("");
  }
}
