// Unpacks the WebAssembly module, which is stored as LZMA: a fifth smaller than gzip makes it.
//
// This runs on every import, and the synchronous decoders on npm take several times as long. It reads only
// what the build packed, and the build checks that it gets the module back, so nothing is validated here.

// Where each of the format's sets of probabilities starts.
const IS_MATCH = 0;
const IS_REPEAT = IS_MATCH + 12 * 16;
const IS_OLDER_REPEAT = IS_REPEAT + 12;
const IS_LONG_REPEAT = IS_OLDER_REPEAT + 3 * 12;
const SLOT = IS_LONG_REPEAT + 12 * 16;
const NEAR_DISTANCE = SLOT + 4 * 64;
const LOW_BITS = NEAR_DISTANCE + 128;
const MATCH_LENGTH = LOW_BITS + 16;
const REPEAT_LENGTH = MATCH_LENGTH + 2 + 2 * 16 * 8 + 256;
const LITERAL = 2 * REPEAT_LENGTH - MATCH_LENGTH;

/** With this bit flipped, signed numbers compare as unsigned ones do. */
const SIGN = 1 << 31;

/** The range decoder. Its unsigned numbers are kept as signed ones, which an engine handles faster. */
class Bits {
  range = -1;
  code: number;
  next = 18;
  readonly packed: Uint8Array;
  readonly probabilities: Uint16Array;

  constructor(packed: Uint8Array, code: number, probabilities: number) {
    this.packed = packed;
    this.code = code | 0;
    this.probabilities = new Uint16Array(probabilities).fill(1024);
  }

  refill(): void {
    if (this.range >>> 24 === 0) {
      this.range <<= 8;
      this.code = (this.code << 8) | (this.packed[this.next++] as number);
    }
  }

  one(context: number): number {
    this.refill();
    const probability = this.probabilities[context] as number;
    const bound = Math.imul(this.range >>> 11, probability);
    if ((this.code ^ SIGN) < (bound ^ SIGN)) {
      this.range = bound;
      this.probabilities[context] = probability + ((2048 - probability) >> 5);
      return 0;
    }
    this.range = (this.range - bound) | 0;
    this.code = (this.code - bound) | 0;
    this.probabilities[context] = probability - (probability >> 5);
    return 1;
  }

  /** Bits that are as likely to be 0 as 1. */
  plain(count: number): number {
    let value = 0;
    for (let done = 0; done < count; done++) {
      this.refill();
      this.range >>>= 1;
      const bit = (this.code ^ SIGN) < (this.range ^ SIGN) ? 0 : 1;
      this.code = (this.code - bit * this.range) | 0;
      value = 2 * value + bit;
    }
    return value;
  }

  highestFirst(context: number, count: number): number {
    let path = 1;
    while (path < 1 << count) path = 2 * path + this.one(context + path);
    return path - (1 << count);
  }

  lowestFirst(context: number, count: number): number {
    const mirrored = this.highestFirst(context, count);
    let value = 0;
    for (let bit = 0; bit < count; bit++) value = 2 * value + ((mirrored >> bit) & 1);
    return value;
  }

  /** A byte, whose bits are predicted from those of `likely` for as long as they agree. -1 predicts none. */
  literal(context: number, likely: number): number {
    let path = 1;
    let agrees = likely >= 0;
    for (let shift = 7; shift >= 0; shift--) {
      const predicted = (likely >> shift) & 1;
      const bit = this.one(context + path + (agrees ? 256 << predicted : 0));
      agrees &&= bit === predicted;
      path = 2 * path + bit;
    }
    return path & 255;
  }

  length(context: number, phase: number): number {
    if (!this.one(context)) return 2 + this.highestFirst(context + 2 + 8 * phase, 3);
    if (!this.one(context + 1)) return 10 + this.highestFirst(context + 130 + 8 * phase, 3);
    return 18 + this.highestFirst(context + 258, 8);
  }

  distance(length: number): number {
    const slot = this.highestFirst(SLOT + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot + 1;
    const count = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << count;
    if (slot < 14) return base + this.lowestFirst(NEAR_DISTANCE + base - slot, count) + 1;
    return base + 16 * this.plain(count - 4) + this.lowestFirst(LOW_BITS, 4) + 1;
  }
}

/** The content of an `.lzma` file that states its size, and takes a literal's context from the byte before it. */
export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const header = new DataView(packed.buffer, packed.byteOffset);
  const contextBits = header.getUint8(0) % 9;
  const phases = 1 << Math.floor(header.getUint8(0) / 45);
  const out = new Uint8Array(header.getUint32(5, true));
  const bits = new Bits(packed, header.getUint32(14), LITERAL + (768 << contextBits));
  // The last four distances, newest first.
  const distances = [1, 1, 1, 1];
  // Sums up the last few steps. From 7 on, the last was a copy.
  let state = 0;
  for (let at = 0; at < out.length; ) {
    const phase = at & (phases - 1);
    if (!bits.one(IS_MATCH + 16 * state + phase)) {
      const context = LITERAL + 768 * (at && (out[at - 1] as number) >> (8 - contextBits));
      out[at] = bits.literal(context, state < 7 ? -1 : (out[at - (distances[0] as number)] as number));
      state = Math.max(0, state - (state < 10 ? 3 : 6));
      at++;
      continue;
    }
    let age = 3;
    let length = 1;
    let distance = 0;
    if (bits.one(IS_REPEAT + state)) {
      for (age = 0; age < 3 && bits.one(IS_OLDER_REPEAT + 12 * age + state); ) age++;
      distance = distances[age] as number;
      if (age > 0 || bits.one(IS_LONG_REPEAT + 16 * state + phase))
        length = bits.length(REPEAT_LENGTH, phase);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      length = bits.length(MATCH_LENGTH, phase);
      distance = bits.distance(length);
      state = state >= 7 ? 10 : 7;
    }
    for (; age > 0; age--) distances[age] = distances[age - 1] as number;
    distances[0] = distance;
    for (const end = at + length; at < end; at++) out[at] = out[at - distance] as number;
  }
  return out;
}
