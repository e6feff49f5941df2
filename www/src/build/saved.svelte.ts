// Configured operators that the user keeps for other jobs. Each is a job document with one node.

import type { Job, JobNode } from "flink-opid";
import { labelOf } from "../job/kinds.ts";
import { t } from "../language/index.ts";
import { notices } from "../state/notices.svelte.ts";
import { download, textOf } from "../state/outgoing.ts";
import { OPERATORS, randomKey } from "../state/storage.ts";

/** In `meta`, this tells such a document from a job that has only just been begun. */
const MARK = "flink-opid operator";

function documentOf({ id, kind, name, settings, stateful }: JobNode): Job {
  return { format: 1, nodes: [{ id, kind, name, settings, stateful }], edges: [], meta: MARK };
}

export function operatorIn(job: Job): JobNode | undefined {
  return job.meta === MARK ? job.nodes[0] : undefined;
}

class SavedOperators {
  /** Counts changes, so that `all` is read again. */
  #revision = $state(0);

  get all(): { key: string; node: JobNode }[] {
    void this.#revision;
    return OPERATORS.keys()
      .flatMap((key) => OPERATORS.read(key)?.job.nodes.map((node) => ({ key, node })) ?? [])
      .sort((a, b) => labelOf(a.node).localeCompare(labelOf(b.node)));
  }

  /** @throws if the store is full or blocked. */
  add(node: JobNode): void {
    OPERATORS.write(randomKey(), { job: documentOf(node) });
    this.#revision++;
    notices.post({ text: t`“${labelOf(node)}” is in the catalogue now, under Saved.` });
  }

  remove(key: string, node: JobNode): void {
    OPERATORS.erase(key);
    this.#revision++;
    notices.offerUndo(t`Removed “${labelOf(node)}”.`, () => notices.guard(() => this.add(node)));
  }

  download(node: JobNode): void {
    download(`${labelOf(node)}.operator.json`, "application/json", textOf(documentOf(node)));
  }
}

export const savedOperators = new SavedOperators();
