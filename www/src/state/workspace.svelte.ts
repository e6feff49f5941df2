import type { Job } from "flink-opid";
import { FIRST_EXAMPLE } from "../job/examples.ts";
import { t } from "../language/index.ts";
import { titleOf } from "./editor.svelte.ts";
import { attempt, notices } from "./notices.svelte.ts";
import { Project } from "./project.svelte.ts";
import { type Contents, JOBS, preference, randomKey } from "./storage.ts";

/** In a frame on someone else's page, the playground neither shows nor stores the reader's jobs. */
export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** A project that this tab has open, and how it stands with the store. */
interface Slot {
  key: string;
  project: Project;
  revision?: string;
  /** What needs no saving: the contents as last stored, or an untouched example. */
  clean?: Contents;
  /** The job as it was opened, if that was an example or a blank. */
  example?: Job;
}

export interface Listing {
  key: string;
  title: string;
  nodeCount: number;
  savedAt?: number;
  isCurrent: boolean;
}

const lastOpened = preference("sessionStorage", "open");

/** The user's jobs. Whatever is opened becomes one more of them, and never replaces another. */
class Workspace {
  /** Why the last save failed, until one succeeds. */
  saveFailure = $state<"full" | "blocked" | null>(null);

  #slots: Slot[] = [];
  #current: Slot = $state.raw(this.#resume() ?? this.#add(FIRST_EXAMPLE, true));

  get project(): Project {
    return this.#current.project;
  }

  /** Whether the open job is only an example or a blank, and none of the user's. */
  get isUntouchedExample(): boolean {
    const { example, project } = this.#current;
    return example === project.editor.job && !project.savepoint && !project.upgrade.deployment;
  }

  /** Opens a new project. An example is stored only once it is edited. */
  open(contents: Contents, { isExample = false } = {}): void {
    this.#switchTo(this.#add(contents, isExample));
  }

  reopen(key: string): void {
    const slot = this.#load(key);
    if (slot) this.#switchTo(slot);
  }

  contentsOf(key: string): Contents | undefined {
    return this.#load(key)?.project.contents;
  }

  /** Most recent first. */
  list(): Listing[] {
    const unsaved = this.#slots.filter((slot) => slot === this.#current || isDirty(slot));
    const listings = [...new Set([...unsaved.map(({ key }) => key), ...JOBS.keys()])].flatMap((key) => {
      const record = JOBS.read(key);
      const job = unsaved.find((slot) => slot.key === key)?.project.editor.job ?? record?.job;
      if (!job) return [];
      const isCurrent = key === this.#current.key;
      return { key, title: titleOf(job), nodeCount: job.nodes.length, savedAt: record?.savedAt, isCurrent };
    });
    const now = Date.now();
    return listings.sort((a, b) => (b.savedAt ?? now) - (a.savedAt ?? now));
  }

  delete(key: string): void {
    const slot = this.#load(key);
    JOBS.erase(key);
    this.#slots = this.#slots.filter((other) => other.key !== key);
    if (this.#current.key === key) this.#switchTo(this.#resume() ?? this.#add(FIRST_EXAMPLE, true));
    else this.save();
    if (!slot) return;
    const { project } = slot;
    notices.offerUndo(t`Deleted “${project.editor.title}”.`, () =>
      this.#switchTo(this.#keep({ key, project })),
    );
  }

  /** Stores every project that has changed. */
  save(): void {
    if (isEmbedded) return;
    let failure: typeof this.saveFailure = null;
    for (const slot of this.#slots.filter(isDirty)) {
      try {
        store(slot);
      } catch (error) {
        failure = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
      }
    }
    this.saveFailure = failure;
    lastOpened.set(this.#current.key);
  }

  #switchTo(slot: Slot): void {
    this.#current = slot;
    this.save();
  }

  #keep(slot: Slot): Slot {
    this.#slots = [...this.#slots.filter(({ key }) => key !== slot.key), slot];
    return slot;
  }

  #add(contents: Contents, isExample: boolean): Slot {
    const project = new Project(contents);
    const untouched = isExample && { clean: project.contents, example: project.editor.job };
    return this.#keep({ key: randomKey(), project, ...untouched });
  }

  /** The open project with its undo steps, unless the store has a later version of it. */
  #load(key: string): Slot | undefined {
    const open = this.#slots.find((slot) => slot.key === key);
    const record = JOBS.read(key);
    if (!record || (open && (isDirty(open) || open.revision === record.revision))) return open;
    const { value: project, error } = attempt(() => new Project(record));
    if (project) return this.#keep({ key, project, revision: record.revision, clean: project.contents });
    notices.fail(t`“${titleOf(record.job)}” could not be opened: ${error}`);
    return undefined;
  }

  /** The job that this tab had open before a reload, or else the one saved last. */
  #resume(): Slot | undefined {
    if (isEmbedded) return undefined;
    const savedAt = new Map(JOBS.keys().map((key) => [key, JOBS.read(key)?.savedAt]));
    const readable = [...savedAt.keys()].filter((key) => savedAt.get(key) !== undefined);
    if (readable.length < savedAt.size) {
      notices.post({ text: t`A stored job is damaged or from a newer version. It is left as it is.` });
    }
    readable.sort((a, b) => (savedAt.get(b) ?? 0) - (savedAt.get(a) ?? 0));
    const key = readable.find((key) => key === lastOpened.get()) ?? readable[0];
    return key ? this.#load(key) : undefined;
  }
}

function isDirty({ project, clean }: Slot): boolean {
  return project.contents !== clean;
}

function store(slot: Slot): void {
  const { contents } = slot.project;
  const isForked = JOBS.hasMovedOn(slot.key, slot.revision);
  const key = isForked ? randomKey() : slot.key;
  slot.revision = JOBS.write(key, contents);
  slot.key = key;
  slot.clean = contents;
  if (isForked) {
    notices.post({ text: t`Another tab changed this job too. Both versions are kept, in the list of jobs.` });
  }
}

export const workspace = new Workspace();
