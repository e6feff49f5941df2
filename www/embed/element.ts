// <flink-dag>: turns attributes and children into a figure, or into a message that says what is wrong.

import type { Direction, View } from "./core.ts";
import { Figure, problem, type Settings, VIEWS } from "./figure.ts";
import { readInput } from "./input.ts";
import type { FlinkDagElement } from "./public.js";
import css from "./style.css?inline";

const INPUT_ATTRIBUTES = ["src", "baseline", "flink"];

function choice<Value extends string>(element: Element, name: string, values: Value[]): Value | undefined {
  const value = element.getAttribute(name) as Value | null;
  if (value === null || values.includes(value)) return value ?? undefined;
  throw new Error(`${name}="${value}" is not known; use one of ${values.join(", ")}`);
}

function readSettings(element: Element): Settings {
  choice(element, "theme", ["auto", "light", "dark"]);
  const slots = element.getAttribute("slots");
  if (slots !== null && !/^[1-9]\d{0,5}$/.test(slots)) {
    throw new Error(`slots="${slots}" is not a number of slots for each TaskManager; use one such as 4`);
  }
  const playground = element.getAttribute("playground");
  // Any other scheme could run as a script when the link is followed.
  if (playground !== null && !/^(https?|file):/.test(new URL(playground, element.baseURI).protocol)) {
    throw new Error(`playground="${playground}" is not the address of a web page`);
  }
  return {
    view: choice(element, "view", Object.keys(VIEWS) as View[]) ?? "stream",
    direction: choice<Direction>(element, "direction", ["right", "down"]),
    slotsPerTaskManager: slots === null ? undefined : Number(slots),
    playground,
    readonly: element.hasAttribute("readonly"),
  };
}

export function defineElement(): void {
  // A constructed sheet is shared by all elements, and passes a policy that forbids inline styles.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);

  class FlinkDag extends HTMLElement implements FlinkDagElement {
    static observedAttributes = [
      ...INPUT_ATTRIBUTES,
      ...["view", "direction", "theme", "slots", "playground", "readonly"],
    ];

    readonly #root = this.attachShadow({ mode: "open" });
    #job: FlinkDagElement["job"] = null;
    #figure: Figure | null = null;
    #loads = 0;
    #width = 0;
    readonly #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet];
      // A framework may have set the property before this class was defined.
      const early = Object.getOwnPropertyDescriptor(this, "job");
      if (early && Reflect.deleteProperty(this, "job")) this.#job = early.value ?? null;
      const changes = { childList: true, subtree: true, characterData: true };
      new MutationObserver(() => this.#load()).observe(this, changes);
    }

    get job(): FlinkDagElement["job"] {
      return this.#job;
    }

    set job(job) {
      this.#job = job ?? null;
      this.#load();
    }

    connectedCallback(): void {
      this.#resizes.observe(this);
      if (!this.#figure) this.#load();
    }

    disconnectedCallback(): void {
      this.#resizes.disconnect();
    }

    attributeChangedCallback(name: string, old: string | null, value: string | null): void {
      if (old === value) return;
      if (INPUT_ATTRIBUTES.includes(name) || !this.#figure) this.#load();
      else this.#show(this.#figure);
    }

    async #load(): Promise<void> {
      const load = ++this.#loads;
      this.#figure = null;
      // Children may not be parsed yet, and changes that are made together should load once.
      await new Promise((resolve) => {
        if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
        else resolve(null);
      });
      if (load !== this.#loads || !this.isConnected) return;
      try {
        const input = await readInput(this);
        if (load === this.#loads) this.#show(new Figure(input, readSettings(this)));
      } catch (error) {
        if (load === this.#loads) this.#root.replaceChildren(problem(error));
      }
    }

    #show(figure: Figure): void {
      this.#figure = figure;
      this.#root.replaceChildren(figure.element);
      this.#width = this.clientWidth;
      try {
        figure.apply(readSettings(this));
      } catch (error) {
        this.#root.replaceChildren(problem(error));
      }
    }

    #fit(): void {
      if (this.clientWidth === this.#width) return;
      this.#width = this.clientWidth;
      this.#figure?.fit();
    }
  }

  customElements.define("flink-dag", FlinkDag);
}
