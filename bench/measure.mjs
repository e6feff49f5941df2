// Timing, and how times are written. All times are in milliseconds.

const ROUND = 500;
const ROUNDS = 4;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const worst = (items, badness) => items.reduce((a, b) => (badness(b) > badness(a) ? b : a));

/** The median of the times that `sample` reports in one round. */
export function sampled(sample) {
  const [times, end] = [[], performance.now() + ROUND];
  do times.push(sample());
  while (performance.now() < end);
  return median(times);
}

export function once(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The least time of each of `works` in 5 to 50 turns, so that load on the machine weighs on all. */
export function fastest(...works) {
  const [turns, end] = [[], performance.now() + 2 * ROUND];
  do turns.push(works.map(once));
  while (turns.length < 5 || (turns.length < 50 && performance.now() < end));
  return works.map((_, index) => Math.min(...turns.map((times) => times[index])));
}

/** A contender for `race`: the median time of `work` in one round. */
export const timing = (work) => () => sampled(() => once(work));

/** Each contender's best round. They take turns, so load on the machine weighs on all; early rounds warm up. */
export async function race(...contenders) {
  const best = contenders.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, contender] of contenders.entries()) {
      const time = await contender();
      if (typeof time !== "number") throw new Error(time.error);
      best[index] = Math.min(best[index], time);
    }
  }
  return best;
}

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function duration(time) {
  if (time < 1) return `${figure(time * 1000)} µs`;
  return time < 1000 ? `${figure(time)} ms` : `${figure(time / 1000)} s`;
}

export const ratio = (value) => `${figure(value)}×`;

/** A figure's text, marked if it falls short of its goal. */
export const judged = (text, isMet) => (isMet ? text : `**${text}, missed**`);

export const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
