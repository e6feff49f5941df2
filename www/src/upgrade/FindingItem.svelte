<script lang="ts">
  import type { Finding, FindingCode, Route } from "flink-opid";
  import { t } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useProject } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import NodeLinks from "../ui/NodeLinks.svelte";
  import Prose from "../ui/Prose.svelte";
  import { sentence } from "../words.ts";

  const { finding, route }: { finding: Finding; route: Route } = $props();

  /** What the user can declare about the old operators of a finding. */
  const DECLARATIONS: Partial<Record<FindingCode, ["drop" | "stateless" | "compatible", string][]>> = {
    "state-orphaned": [
      ["drop", t`Drop this state on purpose`],
      ["stateless", t`It holds no state`],
    ],
    "definition-changed": [["compatible", t`The state still fits`]],
  };

  const project = useProject();
  const { upgrade } = project;
  const { code, certain, refuses, loses, before } = $derived(finding);
  const [label, tone] = $derived.by(() => {
    if (!refuses.includes(route) && !loses.includes(route))
      return [refuses.length + loses.length > 0 ? t`other route` : t`note`, ""];
    return certain ? [refuses.includes(route) ? t`refused` : t`loses state`, "bad"] : [t`in doubt`, "warn"];
  });
  // A savepoint says for itself who holds state, as does a job whose finding is certain.
  const declarations = $derived(
    DECLARATIONS[code]?.filter(([list]) => list !== "stateless" || (!project.savepoint && !certain)) ?? [],
  );
</script>

<li class="entry">
  <span class="tag {tone}">{label}</span>
  <div class="grow">
    <p><Prose text={sentence(finding.message)} /></p>
    {#if finding.cause}
      <p><span class="muted">{t`Because`}</span> <Prose text={t`${fromLibrary(finding.cause)}.`} /></p>
    {/if}
    <p class="muted"><Prose text={fromLibrary(finding.advice)} /></p>
    {#if finding.error}
      <details>
        <summary>{t`What Flink would print`}</summary>
        <pre>{finding.error}</pre>
      </details>
    {/if}
    <div class="row wrap">
      <NodeLinks nodes={finding.nodes} />
      <span class="grow"></span>
      {#each declarations as [list, text]}
        <button
          type="button"
          class="button small"
          onclick={() =>
            upgrade.decide({
              [list]: [...new Set([...(upgrade.deployment?.decisions[list] ?? []), ...before])],
            })}
        >
          {text}
        </button>
      {/each}
      {#if code === "assumed-ids"}
        <button type="button" class="button small" onclick={() => (screen.tab = "assumptions")}>
          {t`Answer the questions`}
        </button>
      {/if}
    </div>
  </div>
</li>

<style>
  .entry > .tag {
    min-width: 74px;
  }
</style>
