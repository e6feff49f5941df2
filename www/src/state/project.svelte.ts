import type { Diagnostic, Operator, OperatorId, Savepoint, SavepointEntry } from "flink-opid";
import type { Design, NodeDesign } from "flink-opid/assemble";
import { assembler } from "../build/assembler.svelte.ts";
import { usesCatalogue } from "../job/kinds.ts";
import { type Traversal, traversalAfter } from "../job/traversal.ts";
import { t } from "../language/index.ts";
import { Editor } from "./editor.svelte.ts";
import { notices } from "./notices.svelte.ts";
import { screen } from "./screen.svelte.ts";
import type { Contents } from "./storage.ts";
import { Upgrade } from "./upgrade.svelte.ts";

/** A job, and what the user has put beside it. */
export class Project {
  readonly editor: Editor;
  readonly upgrade: Upgrade;
  uids: string;
  /** Whether the palette is the catalogue, rather than the shapes. */
  showsCatalogue: boolean;
  /** How many steps of the traversal have been played. */
  stepCount = $state(0);

  /** @throws if the job is not a job document. */
  constructor({ job, savepoint, uids = "", deployment }: Contents) {
    this.editor = new Editor(job, { savepoint, deployment });
    this.uids = $state(uids);
    this.showsCatalogue = $state(usesCatalogue(job));
    this.upgrade = new Upgrade(this.editor);
  }

  readonly savepoint: Savepoint | undefined = $derived.by(() => this.editor.beside.savepoint);

  /** What autosave keeps. It is the same object until something in it changes. */
  readonly contents: Contents = $derived.by(() => ({
    job: this.editor.job,
    savepoint: this.savepoint,
    uids: this.uids || undefined,
    deployment: this.upgrade.deployment,
  }));

  /** Where the traversal stands, while its stepper is open. */
  readonly traversal: Traversal | undefined = $derived.by(() =>
    screen.tab === "traversal" ? traversalAfter(this.editor.report.explanation, this.stepCount) : undefined,
  );

  /** A uid can hold spaces and commas itself, so the text is split in each way. A wrong uid matches nothing. */
  readonly uidList: string[] = $derived.by(() => {
    const parts = [/\n/, /[,，\n]/, /[\s,，]/].flatMap((separator) => this.uids.split(separator));
    return [...new Set(parts.map((part) => part.trim()))].filter(Boolean);
  });

  readonly #entries: Map<OperatorId | null, SavepointEntry> = $derived.by(
    () => new Map(this.savepoint?.operators.map((entry) => [entry.id, entry])),
  );

  /** The schemas and problems of the catalogue's operators, once the job has some and the library is there. */
  readonly design: Design | undefined = $derived.by(() => {
    const { job } = this.editor.report;
    return usesCatalogue(job) ? assembler.library?.inspect(job) : undefined;
  });

  /** Errors first. */
  readonly diagnostics: Diagnostic[] = $derived.by(() => [
    ...(this.design?.diagnostics ?? []),
    ...this.editor.report.analysis.diagnostics,
  ]);

  designOf(node: string): NodeDesign | undefined {
    return this.design?.nodes.find((design) => design.node === node);
  }

  diagnosticsOf(node: string): Diagnostic[] {
    const ofDesign = this.design?.diagnostics.filter(({ nodes }) => nodes.includes(node)) ?? [];
    return [...this.editor.report.diagnosticsOf(node), ...ofDesign];
  }

  /** The other ID that an operator had: in the deployed version if there is one, or else before the last edit. */
  formerId(operator: Operator): OperatorId | null {
    const { editor, upgrade } = this;
    if (!upgrade.result?.value) return editor.report.formerId(operator, editor.earlier);
    const former = upgrade.outcomesOf(operator.node).find(({ role }) => role === operator.role)?.before?.id;
    return former && operator.id && former !== operator.id ? former : null;
  }

  get isRedrawn(): boolean {
    return this.editor.job.origin?.input === "savepoint";
  }

  setSavepoint(savepoint: Savepoint | undefined): void {
    const former = this.savepoint;
    this.editor.putBeside({ savepoint });
    if (former)
      notices.offerUndo(savepoint ? t`Replaced the savepoint.` : t`Removed the savepoint.`, () =>
        this.editor.putBeside({ savepoint: former }),
      );
  }

  /** The size of the savepoint's entries under a node's IDs, if it has any. */
  stateBytesOf(node: string): number | undefined {
    const entries = this.editor.report
      .operatorsOf(node)
      .flatMap(({ id, userId }) => this.#entries.get(userId) ?? this.#entries.get(id) ?? []);
    return entries.length > 0 ? entries.reduce((sum, { stateBytes }) => sum + stateBytes, 0) : undefined;
  }
}
