import {
  type Check,
  type CheckOptions,
  checkRestore,
  type Finding,
  fixRestore,
  type Job,
  type OperatorCheck,
  type Repair,
  type Savepoint,
} from "flink-opid";
import type { Report } from "../job/report.ts";
import { t } from "../language/index.ts";
import type { Editor } from "./editor.svelte.ts";
import { attempt, notices } from "./notices.svelte.ts";
import type { Decisions, Deployment } from "./storage.ts";

/** The open job as the next version of a deployed one. */
export class Upgrade {
  deployment: Deployment | undefined;

  readonly #project: { editor: Editor; savepoint: Savepoint | undefined };
  #lastRepair = $state.raw<{ repair: Repair; report: Report; deployment: Deployment }>();

  constructor(project: { editor: Editor; savepoint: Savepoint | undefined }, deployment?: Deployment) {
    this.#project = project;
    this.deployment = $state.raw(deployment);
  }

  readonly #options: CheckOptions | undefined = $derived.by(() => {
    const { editor, savepoint } = this.#project;
    if (!this.deployment || !(this.deployment.job ?? savepoint)) return undefined;
    const { job, decisions } = this.deployment;
    // The node of a corrected pair may have been deleted since.
    const pairs = decisions.pairs?.filter(({ after }) => after === null || editor.report.node(after));
    return { ...decisions, pairs: pairs ?? [], before: job, savepoint };
  });

  /** The verdict, or why there is none. Undefined while nothing is deployed. */
  readonly result: { value?: Check; error?: string } | undefined = $derived.by(() => {
    const options = this.#options;
    return options && attempt(() => checkRestore(this.#project.editor.report.job, options));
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
    const { report } = this.#project.editor;
    const isKept = ({ node, setting, value }: Deployment["repairs"][number]): boolean =>
      report.node(node) !== undefined && report.node(node)?.[setting] === value;
    return this.deployment?.repairs.filter(isKept) ?? [];
  });

  /** The last repair, until anything changes. */
  get lastRepair(): Repair | undefined {
    const last = this.#lastRepair;
    return last?.report === this.#project.editor.report && last.deployment === this.deployment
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
    this.#replace(deploymentOf(this.#project.editor.job, { pairByNodeId: true }));
  }

  /** Compares with `job`, or with only the savepoint. */
  deploy(job?: Job): void {
    this.#replace(deploymentOf(job));
  }

  stop(): void {
    this.#replace(undefined);
  }

  update(changes: Partial<Deployment>): void {
    this.deployment &&= { ...this.deployment, ...changes };
  }

  decide(decisions: Decisions): void {
    this.update({ decisions: { ...this.deployment?.decisions, ...decisions } });
  }

  /** @throws if the job has errors. */
  repair(): void {
    this.#apply(fixRestore(this.#project.editor.job, this.#options));
  }

  /** Takes the open job as deployed, and gives every operator a uid that keeps its state. */
  freeze(): void {
    const repair = fixRestore(this.#project.editor.job);
    this.deployOpenJob();
    this.#apply(repair);
  }

  #apply(repair: Repair): void {
    const { editor } = this.#project;
    if (repair.changes.length > 0) editor.edit(() => repair.job);
    const fresh = repair.changes.map((change) => ({
      ...change,
      value: editor.report.node(change.node)?.[change.setting],
    }));
    const keyOf = ({ node, setting }: Deployment["repairs"][number]): string => `${setting} ${node}`;
    this.update({
      repairs: [...new Map([...this.changes, ...fresh].map((change) => [keyOf(change), change])).values()],
    });
    this.#lastRepair = this.deployment && { repair, report: editor.report, deployment: this.deployment };
  }

  #replace(deployment: Deployment | undefined): void {
    const former = this.deployment;
    this.deployment = deployment;
    if (former)
      notices.offerUndo(
        deployment ? t`Replaced the deployed version.` : t`Forgot the deployed version.`,
        () => (this.deployment = former),
      );
  }
}

export function deploymentOf(job: Job | undefined, decisions: Decisions = {}): Deployment {
  return { job, decisions, repairs: [] };
}
