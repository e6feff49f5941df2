import type { Job } from "flink-opid";
import { positioned } from "../job/geometry.ts";
import { Report } from "../job/report.ts";
import { t } from "../language/index.ts";
import { notices } from "./notices.svelte.ts";
import type { Contents } from "./storage.ts";

/** Nodes by id, and edges by index. */
export interface Selection {
  nodes: ReadonlySet<string>;
  edges: ReadonlySet<number>;
}

/** What the job is compared with. */
export type Beside = Pick<Contents, "savepoint" | "deployment">;

interface Step {
  job: Job;
  beside: Beside;
  /** Whether the step changed nothing that the job's analysis depends on. */
  keepsReport: boolean;
}

const UNDO_STEPS = 500;

/** One open job. The document and what is beside it are all that is edited; all that is shown follows from them. */
export class Editor {
  job: Job;
  beside: Beside;
  report: Report;
  /** The report before the last edit, which changed IDs are marked against. */
  earlier = $state.raw<Report | null>(null);
  selection = $state.raw<Selection>({ nodes: new Set(), edges: new Set() });

  #past = $state.raw<Step[]>([]);
  #future = $state.raw<Step[]>([]);
  #gesture: string | undefined;

  /** @throws if `job` is not a job document. */
  constructor(job: Job, beside: Beside) {
    this.beside = $state.raw(beside);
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

  /** The same for what is beside the job. */
  putBeside(changes: Beside, gesture?: string): void {
    this.#record(true, gesture);
    this.beside = { ...this.beside, ...changes };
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
  #record(keepsReport: boolean, gesture: string | undefined): boolean {
    const isNew = gesture === undefined || gesture !== this.#gesture;
    if (isNew)
      this.#past = [...this.#past.slice(1 - UNDO_STEPS), { job: this.job, beside: this.beside, keepsReport }];
    this.#future = [];
    this.#gesture = gesture;
    return isNew;
  }

  #travel(from: Step[], to: Step[]): [Step[], Step[]] {
    const step = from.at(-1);
    if (!step) return [from, to];
    const back = { job: this.job, beside: this.beside, keepsReport: step.keepsReport };
    this.endGesture();
    this.beside = step.beside;
    if (!step.keepsReport) this.earlier = this.report;
    this.#show(step.job, step.keepsReport ? this.report : new Report(step.job));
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
