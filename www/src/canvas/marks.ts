// What a card says about its node, beside the ID.

import type { Diagnostic } from "flink-opid";
import type { Traversal } from "../job/traversal.ts";
import { t } from "../language/index.ts";
import { fromLibrary } from "../language/library.svelte.ts";
import type { Project } from "../state/project.svelte.ts";
import { outcomeTag } from "../upgrade/words.ts";
import type { Tone } from "./scene.ts";

export interface Mark {
  text: string;
  tone?: Tone;
  detail: string;
  /** Whether the traversal has yet to give the node its ID. */
  isPending?: boolean;
}

/** The one thing about a node that most needs attention. */
export function markOf(project: Project, node: string): Mark | undefined {
  const { editor, traversal, upgrade } = project;
  const { report, earlier } = editor;
  if (traversal) return stepMark(traversal, report.indexOf(node));

  const error = project.diagnosticsOf(node).find(({ severity }) => severity === "error");
  if (error) return problemMark(error, t`error`, "bad");

  const outcomes = upgrade.outcomesOf(node).map(({ outcome }) => outcome);
  if (outcomes.length > 0) {
    return {
      ...outcomeTag(outcomes, upgrade.isInDoubt(node)),
      detail: t`What the upgrade does with its state`,
    };
  }

  for (const operator of report.operatorsOf(node)) {
    const former = report.formerId(operator, earlier);
    if (former) return { text: t`ID changed`, tone: "warn", detail: t`Before the last edit: ${former}` };
  }
  const island = report.diagnosticsOf(node).find(({ code }) => code === "island");
  return island && problemMark(island, t`island`);
}

/** Every node's mark is made on each edit, and only the cards in sight read its detail. */
function problemMark({ message }: Diagnostic, text: string, tone?: Tone): Mark {
  return {
    text,
    tone,
    get detail() {
      return fromLibrary(message);
    },
  };
}

function stepMark({ step, queue, positions }: Traversal, operator: number): Mark {
  const [position, isCurrent] = [positions.get(operator), step?.operator === operator];
  if (position !== undefined) {
    const detail = t`How many operators got their ID before it`;
    return { text: t`position ${position}`, tone: isCurrent ? "accent" : undefined, detail };
  }
  if (isCurrent)
    return { text: t`put back`, tone: "warn", detail: t`An input has no ID yet`, isPending: true };
  return { text: queue.has(operator) ? t`in the queue` : "", detail: t`It has no ID yet`, isPending: true };
}
