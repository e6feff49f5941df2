// One job on show: its toolbar, its picture, and the reader's edits.

import { encodeFragment } from "../src/link.ts";
import type { Direction, ExportOptions, Job, JobNode, View } from "./core.ts";
import { make, messageOf } from "./dom.ts";
import { editor } from "./editor.ts";
import type { Input } from "./input.ts";
import { bestDirection, draw, offerCards } from "./picture.ts";

/** What the element's attributes ask for. */
export interface Settings {
  view: View;
  direction: Direction | undefined;
  slotsPerTaskManager: number | undefined;
  playground: string | null;
  readonly: boolean;
}

export const VIEWS: Record<View, string> = {
  stream: "StreamGraph",
  job: "JobGraph",
  execution: "ExecutionGraph",
  physical: "Slots",
};

export function problem(error: unknown): HTMLElement {
  return make("p", { className: "problem", role: "alert" }, `flink-dag: ${messageOf(error)}`);
}

export class Figure {
  readonly #input: Input;
  #settings: Settings;
  #job: Job;
  #view: View;
  #direction: Direction | undefined;
  #selected: string | null = null;

  readonly #tabs = (Object.keys(VIEWS) as View[]).map((view) =>
    make("button", { value: view, onclick: () => this.#show(view) }, VIEWS[view]),
  );
  readonly #reset = make("button", { onclick: () => this.#restore() }, "Reset");
  readonly #link = make("a", { target: "_blank", rel: "noopener" }, "Open in playground");
  readonly #picture = make("div", { className: "picture" });
  readonly #fields = make("div", { className: "fields" });
  readonly element = make(
    "div",
    { className: "figure" },
    make("div", { className: "toolbar" }, ...this.#tabs, make("span"), this.#reset, this.#link),
    this.#fields,
    this.#picture,
  );

  constructor(input: Input, settings: Settings) {
    this.#input = input;
    this.#settings = settings;
    this.#job = input.job;
    this.#view = settings.view;
  }

  /** Call once the element is on the page, and whenever the settings change. */
  apply(settings: Settings): void {
    if (settings.view !== this.#settings.view) this.#view = settings.view;
    this.#settings = settings;
    this.#select(null);
    this.#show(this.#view);
    this.#updateLink();
  }

  /** Chooses the direction again. An edit never does, as the picture would jump under the reader's eyes. */
  fit(): void {
    this.#direction = undefined;
    this.#draw();
  }

  #show(view: View): void {
    this.#view = view;
    for (const tab of this.#tabs) tab.ariaPressed = String(tab.value === view);
    this.fit();
  }

  #draw(): void {
    const { direction, slotsPerTaskManager, readonly } = this.#settings;
    const isEdited = this.#job !== this.#input.job;
    const baseline = this.#input.baseline ?? (isEdited ? this.#input.job : undefined);
    const options: ExportOptions = { view: this.#view, baseline, slotsPerTaskManager };
    this.#reset.hidden = !isEdited;
    try {
      this.#direction ??= direction ?? bestDirection(this.#job, options, this.element.clientWidth);
      const svg = draw(this.#job, { ...options, direction: this.#direction });
      if (!readonly) offerCards(svg, this.#selected, (node) => this.#choose(node));
      this.#picture.replaceChildren(svg);
    } catch (error) {
      this.#picture.replaceChildren(problem(error));
    }
    // With no card to focus, a keyboard could not scroll it.
    this.#picture.tabIndex = this.#picture.querySelector("[tabindex]") ? -1 : 0;
  }

  #choose(id: string): void {
    // A program sets things on a sink as a whole.
    this.#select(this.#job.nodes.find((node) => node.id === id)?.partOf?.node ?? id);
    this.#draw();
    this.#fields.querySelector("input")?.focus({ preventScroll: true });
  }

  #select(id: string | null): void {
    this.#selected = id;
    const node = this.#job.nodes.find((node) => node.id === id);
    this.#fields.hidden = this.#settings.readonly;
    this.#fields.replaceChildren(
      node
        ? editor(this.#job, node, (fields) => this.#edit(node.id, fields))
        : make("p", {}, "Select an operator to change its uid, parallelism or chaining."),
    );
  }

  #edit(id: string, fields: Partial<JobNode>): void {
    // A sink's other operators follow its parallelism, but for those that Flink gives one of their own.
    const original = (id: string) => this.#input.job.nodes.find((node) => node.id === id);
    const follows = (node: JobNode) =>
      "parallelism" in fields &&
      node.partOf?.node === id &&
      original(node.id)?.parallelism === original(id)?.parallelism;
    const edited = (node: JobNode) => (node.id === id || follows(node) ? { ...node, ...fields } : node);
    this.#setJob({ ...this.#job, nodes: this.#job.nodes.map(edited) });
  }

  #restore(): void {
    this.#setJob(this.#input.job);
    this.#select(this.#selected);
    this.#fields.querySelector("input")?.focus({ preventScroll: true });
  }

  #setJob(job: Job): void {
    this.#job = job;
    this.#draw();
    this.#updateLink();
  }

  async #updateLink(): Promise<void> {
    const [job, { playground }] = [this.#job, this.#settings];
    // A job that is too large for a link gets none.
    const fragment = playground === null ? null : await encodeFragment(job).catch(() => null);
    if (job !== this.#job || playground !== this.#settings.playground) return;
    this.#link.hidden = fragment === null;
    this.#link.href = `${playground?.split("#")[0]}${fragment}`;
  }
}
