// How the playground presents each kind of node, and what its palette offers.

import type { JobNode, Kind } from "flink-opid";
import {
  ArrowRightFromLine,
  ArrowRightToLine,
  DatabaseZap,
  Funnel,
  LogIn,
  LogOut,
  type LucideIcon,
  Merge,
  Sigma,
  SquareFunction,
  Timer,
} from "../ui/icons.ts";

export type Family = "source" | "operator" | "sink";

interface KindInfo {
  label: string;
  /** The DataStream call that makes one. */
  call: string;
  icon: LucideIcon;
  family: Family;
}

export const KINDS: Record<Kind, KindInfo> = {
  source: { label: "Source", call: "fromSource", icon: ArrowRightFromLine, family: "source" },
  legacySource: { label: "Legacy source", call: "addSource", icon: LogOut, family: "source" },
  operator: { label: "Operator", call: "map, process, window…", icon: SquareFunction, family: "operator" },
  twoInput: { label: "Two inputs", call: "connect", icon: Merge, family: "operator" },
  async: { label: "Async I/O", call: "AsyncDataStream", icon: Timer, family: "operator" },
  sink: { label: "Sink", call: "sinkTo", icon: ArrowRightToLine, family: "sink" },
  committingSink: { label: "Committing sink", call: "sinkTo", icon: DatabaseZap, family: "sink" },
  legacySink: { label: "Legacy sink", call: "addSink", icon: LogIn, family: "sink" },
};

export interface Template extends KindInfo {
  /** What a new node starts as. Its id is made unique. */
  node: JobNode;
}

function template(node: JobNode, looks: Partial<KindInfo> = {}): Template {
  return { ...KINDS[node.kind], ...looks, node };
}

export const PALETTE: Template[] = [
  template({ id: "source", kind: "source" }),
  template({ id: "source", kind: "legacySource" }),
  template({ id: "map", kind: "operator", stateful: false }, { label: "Map", call: "map" }),
  template(
    { id: "filter", kind: "operator", stateful: false },
    { label: "Filter", call: "filter", icon: Funnel },
  ),
  template(
    { id: "aggregate", kind: "operator", stateful: true },
    { label: "Aggregate", call: "reduce, window or process, with state", icon: Sigma },
  ),
  template({ id: "join", kind: "twoInput" }),
  template({ id: "lookup", kind: "async" }),
  template({ id: "sink", kind: "sink" }),
  template({ id: "sink", kind: "committingSink" }),
  template({ id: "sink", kind: "legacySink" }),
];

export function labelOf(node: JobNode): string {
  return node.name ?? node.id;
}

/** The ports that a node of this kind has before anything is connected. */
export function portsOf(kind: Kind): { inputs: number; outputs: number } {
  const { family } = KINDS[kind];
  const inputs = family === "source" ? 0 : kind === "twoInput" ? 2 : 1;
  return { inputs, outputs: family === "sink" ? 0 : 1 };
}
