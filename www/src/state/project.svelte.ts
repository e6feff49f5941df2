import { type Traversal, traversalAfter } from "../job/traversal.ts";
import { Editor } from "./editor.svelte.ts";
import { screen } from "./screen.svelte.ts";
import type { Contents } from "./storage.ts";

/** A job, and what the user has put beside it. */
export class Project {
  readonly editor: Editor;

  /** @throws if the job is not a job document. */
  constructor({ job }: Contents) {
    this.editor = new Editor(job);
  }

  /** How many steps of the traversal have been played. */
  stepCount = $state(0);

  /** Where the traversal stands, while its stepper is open. */
  readonly traversal: Traversal | undefined = $derived.by(() =>
    screen.tab === "traversal" ? traversalAfter(this.editor.report.explanation, this.stepCount) : undefined,
  );

  /** What autosave keeps. It is the same object until something in it changes. */
  readonly contents: Contents = $derived.by(() => ({ job: this.editor.job }));
}
