import {
  type Check,
  type CheckOptions,
  checkRestore,
  type Finding,
  type Job,
  type OperatorCheck,
  type Repair,
} from "flink-opid";
import type { Report } from "../job/report.ts";
import { t } from "../language/index.ts";
import { inBackground } from "./background.svelte.ts";
import type { Editor } from "./editor.svelte.ts";
import { attempt, notices } from "./notices.svelte.ts";
import type { Decisions, Deployment } from "./storage.ts";

/** The open job as the next version of a deployed one. */
export class Upgrade {
  isRepairing = $state(false);

  readonly #editor: Editor;
  #lastRepair = $state.raw<{ repair: Repair; report: Report; deployment: Deployment }>();

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  readonly deployment: Deployment | undefined = $derived.by(() => this.#editor.beside.deployment);

  readonly #options: CheckOptions | undefined = $derived.by(() => {
    const { savepoint } = this.#editor.beside;
    if (!this.deployment || !(this.deployment.job ?? savepoint)) return undefined;
    const { job, decisions } = this.deployment;
    // The node of a corrected pair may have been deleted since.
    const pairs = decisions.pairs?.filter(({ after }) => after === null || this.#editor.report.node(after));
    return { ...decisions, pairs: pairs ?? [], before: job, savepoint };
  });

  /** The verdict, or why there is none. Undefined while nothing is deployed. */
  readonly result: { value?: Check; error?: string } | undefined = $derived.by(() => {
    const options = this.#options;
    return options && attempt(() => checkRestore(this.#editor.report.job, options));
  });

  readonly #byNode: Map<string | null, OperatorCheck[]> = $derived.by(() =>
    Map.groupBy(this.result?.value?.operators ?? [], ({ node }) => node),
  );

  /** The findings that concern the chosen route. */
  readonly obstacles: Finding[] = $derived.by(() => {
    const check = this.result?.value;
    return check?.findings.filter(({ refuses, loses }) => [...refuses, ...loses].includes(check.route)) ?? [];
  });

  /** The nodes whose outcome is not certain, where a finding that names no node puts all in doubt. */
  readonly #doubts: Set<string> | "all" = $derived.by(() => {
    const doubts = this.obstacles.filter(({ certain }) => !certain);
    return doubts.some(({ nodes }) => nodes.length === 0)
      ? "all"
      : new Set(doubts.flatMap(({ nodes }) => nodes));
  });

  /** The changes of repairs that the job still has. */
  readonly changes: Deployment["repairs"] = $derived.by(() => {
    const { report } = this.#editor;
    const isKept = ({ node, setting, value }: Deployment["repairs"][number]): boolean =>
      report.node(node) !== undefined && report.node(node)?.[setting] === value;
    return this.deployment?.repairs.filter(isKept) ?? [];
  });

  /** The last repair, until anything changes. */
  get lastRepair(): Repair | undefined {
    const last = this.#lastRepair;
    return last?.report === this.#editor.report && last.deployment === this.deployment
      ? last.repair
      : undefined;
  }

  outcomesOf(node: string): OperatorCheck[] {
    return this.#byNode.get(node) ?? [];
  }

  isInDoubt(node: string | null): boolean {
    return this.#doubts === "all" || (node === null ? this.#doubts.size > 0 : this.#doubts.has(node));
  }

  /** Edits of the open job keep its node ids, which therefore pair the operators even if it was imported. */
  deployOpenJob(): void {
    this.#replace(deploymentOf(this.#editor.job, { pairByNodeId: true }));
  }

  /** Compares with `job`, or with only the savepoint. */
  deploy(job?: Job): void {
    this.#replace(deploymentOf(job));
  }

  stop(): void {
    this.#replace(undefined);
  }

  update(changes: Partial<Deployment>, gesture?: string): void {
    if (this.deployment) this.#editor.putBeside({ deployment: { ...this.deployment, ...changes } }, gesture);
  }

  decide(decisions: Decisions): void {
    this.update({ decisions: { ...this.deployment?.decisions, ...decisions } });
  }

  /** @throws if the job has errors. */
  async repair(): Promise<void> {
    this.#apply(await this.find(this.#options));
  }

  /** Takes the open job as deployed, and gives every operator a uid that keeps its state. */
  async freeze(): Promise<void> {
    const repair = await this.find();
    this.deployOpenJob();
    this.#apply(repair);
  }

  /**
   * A repair takes half a millisecond for each uid, so the page does not wait for it.
   * @throws if the job was changed meanwhile, which the repair would undo.
   */
  async find(options?: CheckOptions): Promise<Repair> {
    const { job, beside } = this.#editor;
    this.isRepairing = true;
    try {
      const repair = await inBackground((calls) => calls.fixRestore(job, options));
      if (job === this.#editor.job && beside === this.#editor.beside) return repair;
      throw new Error(t`the job was changed while it was being repaired; repair it again`);
    } finally {
      this.isRepairing = false;
    }
  }

  #apply(repair: Repair): void {
    const editor = this.#editor;
    if (repair.changes.length > 0) editor.edit(() => repair.job, "repair");
    const fresh = repair.changes.map((change) => ({
      ...change,
      value: editor.report.node(change.node)?.[change.setting],
    }));
    const keyOf = ({ node, setting }: Deployment["repairs"][number]): string => `${setting} ${node}`;
    const repairs = new Map([...this.changes, ...fresh].map((change) => [keyOf(change), change]));
    this.update({ repairs: [...repairs.values()] }, "repair");
    editor.endGesture();
    this.#lastRepair = this.deployment && { repair, report: editor.report, deployment: this.deployment };
  }

  #replace(deployment: Deployment | undefined): void {
    const former = this.deployment;
    this.#editor.putBeside({ deployment });
    if (former)
      notices.offerUndo(
        deployment ? t`Replaced the deployed version.` : t`Forgot the deployed version.`,
        () => this.#editor.putBeside({ deployment: former }),
      );
  }
}

export function deploymentOf(job: Job | undefined, decisions: Decisions = {}): Deployment {
  return { job, decisions, repairs: [] };
}
