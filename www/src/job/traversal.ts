import type { Explanation, Step } from "flink-opid";

/** Flink's traversal part of the way through. Operators are indexes into the explanation. */
export interface Traversal {
  /** The step that was taken last, if any was. */
  step: Step | undefined;
  /** Front first. An operator is never in it twice. */
  queue: Set<number>;
  /** The position of each operator that has its ID. */
  positions: Map<number, number>;
}

/** Replays the first `stepCount` steps. */
export function traversalAfter({ sources, steps }: Explanation, stepCount: number): Traversal {
  const taken = steps.slice(0, stepCount);
  const hashed = taken.filter((step) => step.action === "hashed");
  return {
    step: taken.at(-1),
    queue: new Set([...sources, ...hashed.flatMap(({ queued }) => queued)].slice(taken.length)),
    positions: new Map(hashed.map(({ operator, position }) => [operator, position])),
  };
}
