import { Editor } from "./editor.svelte.ts";
import type { Contents } from "./storage.ts";

/** A job, and what the user has put beside it. */
export class Project {
  readonly editor: Editor;

  /** @throws if the job is not a job document. */
  constructor({ job }: Contents) {
    this.editor = new Editor(job);
  }

  /** What autosave keeps. It is the same object until something in it changes. */
  readonly contents: Contents = $derived.by(() => ({ job: this.editor.job }));
}
