// How the playground presents each kind of node, and what its palette offers.

import { type Job, type JobNode, type Kind, shapeOf } from "flink-opid";
import { t } from "../language/index.ts";
import {
  ArrowRightFromLine,
  ArrowRightToLine,
  Braces,
  Clock,
  CopyMinus,
  DatabaseZap,
  Funnel,
  LogIn,
  LogOut,
  type LucideIcon,
  Merge,
  Scissors,
  Sigma,
  Split,
  SquareFunction,
  Timer,
} from "../ui/icons.ts";

export type Family = "source" | "operator" | "sink";

interface KindInfo {
  label: string;
  /** What it is: for a shape, the DataStream call that makes one. */
  call: string;
  icon: LucideIcon;
  family: Family;
}

export const SHAPES = {
  source: { label: t`Source`, call: "fromSource", icon: ArrowRightFromLine, family: "source" },
  legacySource: { label: t`Legacy source`, call: "addSource", icon: LogOut, family: "source" },
  operator: { label: t`Operator`, call: "map, process, window…", icon: SquareFunction, family: "operator" },
  twoInput: { label: t`Two inputs`, call: "connect", icon: Merge, family: "operator" },
  async: { label: t`Async I/O`, call: "AsyncDataStream", icon: Timer, family: "operator" },
  sink: { label: t`Sink`, call: "sinkTo", icon: ArrowRightToLine, family: "sink" },
  committingSink: { label: t`Committing sink`, call: "sinkTo", icon: DatabaseZap, family: "sink" },
  legacySink: { label: t`Legacy sink`, call: "addSink", icon: LogIn, family: "sink" },
} satisfies Partial<Record<Kind, KindInfo>>;

type Shape = keyof typeof SHAPES;

/** Operators of the catalogue that do not look like their shape. */
const ICONS: Partial<Record<Kind, LucideIcon>> = {
  filter: Funnel,
  split: Scissors,
  runningAggregate: Sigma,
  tumblingWindow: Clock,
  slidingWindow: Clock,
  sessionWindow: Clock,
  deduplicate: CopyMinus,
  union: Merge,
  route: Split,
  function: Braces,
};

const infos = new Map<Kind, KindInfo & { shape: Shape }>();

export function infoOf(kind: Kind): KindInfo & { shape: Shape } {
  let info = infos.get(kind);
  if (!info) {
    const shape = shapeOf(kind) as Shape;
    info = { ...SHAPES[shape], shape, icon: ICONS[kind] ?? SHAPES[shape].icon };
    infos.set(kind, info);
  }
  return info;
}

export function isShape(kind: Kind): boolean {
  return kind in SHAPES;
}

export function usesCatalogue({ nodes }: Job): boolean {
  return nodes.some(({ kind }) => !isShape(kind));
}

export interface Template extends KindInfo {
  /** What a new node starts as. Its id is made unique. */
  node: JobNode;
}

export function template(node: JobNode, looks: Partial<KindInfo> = {}): Template {
  return { ...infoOf(node.kind), ...looks, node };
}

export const PALETTE: Template[] = [
  template({ id: "source", kind: "source" }),
  template({ id: "source", kind: "legacySource" }),
  template({ id: "map", kind: "operator", stateful: false }, { label: t`Map`, call: "map" }),
  template(
    { id: "filter", kind: "operator", stateful: false },
    { label: t`Filter`, call: "filter", icon: Funnel },
  ),
  template(
    { id: "aggregate", kind: "operator", stateful: true },
    { label: t`Aggregate`, call: t`reduce, window or process, with state`, icon: Sigma },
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
  const { family, shape } = infoOf(kind);
  const inputs = family === "source" ? 0 : shape === "twoInput" ? 2 : 1;
  return { inputs, outputs: family === "sink" ? 0 : 1 };
}
