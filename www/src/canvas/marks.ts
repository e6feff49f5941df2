// What a card says about its node, beside the ID.

import type { Project } from "../state/project.svelte.ts";
import type { Tone } from "./scene.ts";

export interface Mark {
  text: string;
  tone: Tone;
  detail: string;
}

/** The one thing about a node that most needs attention. */
export function markOf({ editor }: Project, node: string): Mark | undefined {
  const { report, earlier } = editor;
  const error = report.diagnosticsOf(node).find(({ severity }) => severity === "error");
  if (error) return { text: "error", tone: "bad", detail: error.message };

  for (const operator of report.operatorsOf(node)) {
    const former = report.formerId(operator, earlier);
    if (former) return { text: "ID changed", tone: "warn", detail: `Before the last edit: ${former}` };
  }
  return undefined;
}
