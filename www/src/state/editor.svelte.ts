import type { Job } from "flink-opid";
import { positioned } from "../job/geometry.ts";
import { Report } from "../job/report.ts";
import { t } from "../language/index.ts";
import { notices } from "./notices.svelte.ts";

/** Nodes by id, and edges by index. */
export interface Selection {
  nodes: ReadonlySet<string>;
  edges: ReadonlySet<number>;
}

interface Step {
  job: Job;
  /** Whether the step only moved nodes, which needs no new analysis. */
  isLayout: boolean;
}

const UNDO_STEPS = 500;

/** One open job. The document is the only state that is edited; all that is shown follows from it. */
export class Editor {
  job: Job;
  report: Report;
  /** The report before the last edit, which changed IDs are marked against. */
  earlier = $state.raw<Report | null>(null);
  selection = $state.raw<Selection>({ nodes: new Set(), edges: new Set() });

  #past = $state.raw<Step[]>([]);
  #future = $state.raw<Step[]>([]);
  #gesture: string | undefined;

  /** @throws if `job` is not a job document. */
  constructor(job: Job) {
    this.report = $state.raw(new Report(job));
    this.job = $state.raw(positioned(job));
  }

  get title(): string {
    return titleOf(this.job);
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /**
   * Applies `change`, or leaves the job as it is and says why the library refused.
   * Successive edits with the same `gesture`, such as the keys typed into one field, are one step.
   */
  edit(change: (job: Job) => Job, gesture?: string): void {
    try {
      const job = positioned(change(this.job));
      const report = new Report(job);
      if (this.#record(false, gesture)) this.earlier = this.report;
      this.#show(job, report);
    } catch (error) {
      notices.fail(error);
    }
  }

  /** The same for a change of positions only. */
  layOut(change: (job: Job) => Job, gesture?: string): void {
    const job = change(this.job);
    this.#record(true, gesture);
    this.job = job;
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  undo(): void {
    [this.#past, this.#future] = this.#travel(this.#past, this.#future);
  }

  redo(): void {
    [this.#future, this.#past] = this.#travel(this.#future, this.#past);
  }

  select(nodes: Iterable<string>, edges: Iterable<number> = []): void {
    this.selection = { nodes: new Set(nodes), edges: new Set(edges) };
  }

  /** @returns whether a new step began. */
  #record(isLayout: boolean, gesture: string | undefined): boolean {
    const isNew = gesture === undefined || gesture !== this.#gesture;
    if (isNew) this.#past = [...this.#past.slice(1 - UNDO_STEPS), { job: this.job, isLayout }];
    this.#future = [];
    this.#gesture = gesture;
    return isNew;
  }

  #travel(from: Step[], to: Step[]): [Step[], Step[]] {
    const step = from.at(-1);
    if (!step) return [from, to];
    const back = { job: this.job, isLayout: step.isLayout };
    this.endGesture();
    if (!step.isLayout) this.earlier = this.report;
    this.#show(step.job, step.isLayout ? this.report : new Report(step.job));
    return [from.slice(0, -1), [...to, back]];
  }

  #show(job: Job, report: Report): void {
    const { nodes, edges } = this.selection;
    const edgesMoved = job.edges.length !== this.job.edges.length && edges.size > 0;
    const remaining = [...nodes].filter((id) => report.node(id));
    if (edgesMoved || remaining.length < nodes.size) this.select(remaining, edgesMoved ? [] : edges);
    this.job = job;
    this.report = report;
  }
}

export function titleOf(job: Job): string {
  return job.name || t`Untitled job`;
}
