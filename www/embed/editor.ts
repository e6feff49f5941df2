// The fields of one node.

import type { Chain, Job, JobNode } from "./core.ts";
import { make } from "./dom.ts";

const CHAIN_HINTS: [Chain | "", string][] = [
  ["", "default"],
  ["new", "startNewChain()"],
  ["never", "disableChaining()"],
];

/** `change` gets the fields that the reader has just set. One that was emptied is undefined. */
export function editor(job: Job, node: JobNode, change: (fields: Partial<JobNode>) => void): HTMLElement {
  const uid = make("input", {
    value: node.uid ?? "",
    placeholder: node.knownId ? "not known" : "none",
    spellcheck: false,
    autocapitalize: "off",
    oninput: () => change({ uid: uid.value || undefined, knownId: uid.value ? undefined : node.knownId }),
  });
  const parallelism = make("input", {
    type: "number",
    min: "1",
    max: "32768",
    value: String(node.parallelism ?? ""),
    placeholder: String(job.parallelism ?? 1),
    oninput: () => {
      if (parallelism.reportValidity()) change({ parallelism: parallelism.valueAsNumber || undefined });
    },
  });
  const hints = node.chain === "always" ? [...CHAIN_HINTS, ["always", "always"] as const] : CHAIN_HINTS;
  const chain = make(
    "select",
    { oninput: () => change({ chain: (chain.value as Chain) || undefined }) },
    ...hints.map(([value, label]) => make("option", { value, selected: value === node.chain }, label)),
  );
  return make(
    "fieldset",
    {},
    make("legend", {}, node.name ?? node.id),
    make("label", {}, "uid", uid),
    make("label", {}, "Parallelism", parallelism),
    make("label", {}, "Chaining", chain),
  );
}
