// What is on screen, apart from the job.

import type { View } from "flink-opid";
import { MediaQuery } from "svelte/reactivity";
import { VIEWS } from "../views/names.ts";
import type { Editor } from "./editor.svelte.ts";
import { preference } from "./storage.ts";

export type Tab =
  | "problems"
  | "assumptions"
  | "operators"
  | "upgrade"
  | "build"
  | "savepoint"
  | "lookup"
  | "traversal"
  | "document";

const query = new URLSearchParams(location.search);
const askedView = (Object.keys(VIEWS) as View[]).find((view) => view === query.get("view"));
const askedTheme = ["light", "dark"].find((theme) => theme === query.get("theme"));
const chosenTheme = preference("localStorage", "theme");
const prefersDark = new MediaQuery("prefers-color-scheme: dark");

class Screen {
  view = $state<View>(askedView ?? "stream");
  slotsPerTaskManager = $state(1);
  /** What the inspector shows of a node. */
  nodePage = $state<"settings" | "why">("settings");
  /** The drawer's open tab. */
  tab = $state<Tab | null>(null);
  /** The text in the import box, which is closed while this is null. */
  importText = $state<string | null>(null);
  /** Rows of the adjacency tables that go with the text in the import box. */
  otherTables = $state.raw<string[]>([]);
  /** The text whose IDs are looked up. */
  lookupText = $state("");
  /** Moves the canvas to these nodes, or to the whole job. Set by the canvas that is showing. */
  lookAt: (nodes?: string[]) => void = () => {};

  #chosenTheme = $state(askedTheme ?? chosenTheme.get());

  get theme(): "light" | "dark" {
    return (this.#chosenTheme ? this.#chosenTheme === "dark" : prefersDark.current) ? "dark" : "light";
  }

  toggleTheme(): void {
    this.#chosenTheme = this.theme === "dark" ? "light" : "dark";
    chosenTheme.set(this.#chosenTheme);
  }

  /** Selects nodes and edges, and brings the nodes into sight. */
  reveal(editor: Editor, nodes: string[], edges: number[] = []): void {
    editor.select(edges.length > 0 ? [] : nodes, edges);
    if (nodes.length > 0) this.lookAt(nodes);
  }
}

export const screen = new Screen();
