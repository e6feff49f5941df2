import {
  type Analysis,
  analyze,
  type Diagnostic,
  type EdgeReason,
  type Explanation,
  explain,
  type Job,
  type JobEdge,
  type JobNode,
  type Operator,
  type OperatorId,
  type VertexInput,
} from "flink-opid";
import { labelOf } from "./kinds.ts";

/** A job vertex, with the operators that run in it. */
export interface Chain {
  /** From 1, in the order of the analysis. */
  number: number;
  parallelism: number;
  /** The head comes first. */
  operators: Operator[];
  inputs: VertexInput[];
}

/** What the library says about one version of a job, indexed for the screen. */
export class Report {
  /** The job that was analysed. Its positions may be out of date. */
  readonly job: Job;
  readonly analysis: Analysis;
  readonly #nodes: Map<string, JobNode>;
  readonly #operators: Map<string, Operator[]>;
  readonly #chains = new Map<OperatorId | null, Chain>();
  readonly #diagnostics = new Map<string, Diagnostic[]>();
  readonly #faultyEdges: Set<string>;
  #indexes?: Map<Operator | undefined, number>;
  #explanation?: Explanation;
  #edgeReasons?: Map<string | null, EdgeReason>;

  /** @throws if `job` is not a job document. */
  constructor(job: Job) {
    this.job = job;
    this.analysis = analyze(job);
    const { operators, vertices, diagnostics } = this.analysis;
    this.#nodes = new Map(job.nodes.map((node) => [node.id, node]));
    this.#operators = Map.groupBy(operators, ({ node }) => node);
    for (const diagnostic of diagnostics) {
      for (const node of diagnostic.nodes)
        this.#diagnostics.set(node, [...this.diagnosticsOf(node), diagnostic]);
    }
    this.#faultyEdges = new Set(diagnostics.flatMap(({ edges }) => edges));
    const members = Map.groupBy(operators, ({ vertex }) => vertex);
    for (const [index, { id, parallelism, inputs }] of vertices.entries()) {
      if (id)
        this.#chains.set(id, { number: index + 1, parallelism, inputs, operators: members.get(id) ?? [] });
    }
  }

  /** Computed on first use, since the canvas mostly does without it. */
  get explanation(): Explanation {
    this.#explanation ??= explain(this.job);
    return this.#explanation;
  }

  node(id: string): JobNode | undefined {
    return this.#nodes.get(id);
  }

  label(id: string): string {
    const node = this.node(id);
    return node ? labelOf(node) : id;
  }

  /** The node's own operator, then any that Flink adds for it. None for a source that feeds nothing. */
  operatorsOf(node: string): Operator[] {
    return this.#operators.get(node) ?? [];
  }

  /** The index of the node's own operator in the analysis and the explanation, or -1. */
  indexOf(node: string): number {
    this.#indexes ??= new Map(this.analysis.operators.map((operator, index) => [operator, index]));
    return this.#indexes.get(this.operatorsOf(node)[0]) ?? -1;
  }

  chain(vertex: OperatorId | null | undefined): Chain | undefined {
    return this.#chains.get(vertex ?? null);
  }

  chainOf(node: string): Chain | undefined {
    return this.chain(this.operatorsOf(node)[0]?.vertex);
  }

  diagnosticsOf(node: string): Diagnostic[] {
    return this.#diagnostics.get(node) ?? [];
  }

  isFaultyEdge(index: number): boolean {
    const edge = this.job.edges[index];
    return edge !== undefined && this.#faultyEdges.has(edgeId(edge, index));
  }

  /** What the canvas shows of an edge. The analysis mostly tells, which spares each edit the explanation. */
  flowOf(edgeIndex: number): { chained: boolean; partitioning: string } | undefined {
    const edge = this.job.edges[edgeIndex];
    const [from, to] = edge ? [this.chainOf(edge.from), this.chainOf(edge.to)] : [];
    if (!edge || !from || !to) return this.reasonOf(edgeIndex);
    if (from === to) return { chained: true, partitioning: "forward" };
    if (edge.partitioning && edge.partitioning !== "auto")
      return { chained: false, partitioning: edge.partitioning };
    const [input, rival] = to.inputs.filter(({ vertex }) => this.chain(vertex) === from);
    return input && !rival
      ? { chained: false, partitioning: input.shipStrategy.toLowerCase() }
      : this.reasonOf(edgeIndex);
  }

  reasonOf(edgeIndex: number): EdgeReason | undefined {
    this.#edgeReasons ??= new Map(this.explanation.edges.map((reason) => [reason.edge, reason]));
    const edge = this.job.edges[edgeIndex];
    return edge && this.#edgeReasons.get(edgeId(edge, edgeIndex));
  }

  /** The ID that `operator` had in the `earlier` report, if that was another. */
  formerId(operator: Operator, earlier: Report | null): OperatorId | null {
    const former = earlier?.operatorsOf(operator.node).find(({ role }) => role === operator.role)?.id;
    return former && operator.id && former !== operator.id ? former : null;
  }
}

/** What diagnostics and reasons call an edge. */
export function edgeId(edge: JobEdge, index: number): string {
  return edge.id ?? String(index);
}
