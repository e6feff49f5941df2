<!-- Which new operator each old one has become, with both IDs. The user has the last word. -->
<script lang="ts">
  import type { Check } from "flink-opid";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import NodeChoice from "../ui/NodeChoice.svelte";
  import Paged from "../ui/Paged.svelte";
  import { outcomeTag, PAIRED_BY } from "./words.ts";

  const { check }: { check: Check } = $props();

  const { editor, upgrade } = useProject();
  const pairs = $derived(upgrade.deployment?.decisions.pairs ?? []);
  const doubtful = $derived(
    new Set(check.findings.flatMap(({ code, before }) => (code === "doubtful-pairing" ? before : []))),
  );

  /** @param after the new node, null for none, or undefined to leave it to the library again. */
  function pair(before: string, after: string | null | undefined): void {
    const others = pairs.filter((other) => other.before !== before && (!after || other.after !== after));
    upgrade.decide({ pairs: after === undefined ? others : [...others, { before, after }] });
  }
</script>

<Paged items={check.operators}>
  {#snippet children(operators)}
    <table>
      <thead>
        <tr>
          <th>{t`Deployed`}</th>
          <th>{t`Becomes`}</th>
          <th>{t`State`}</th>
          <th>{t`Paired`}</th>
        </tr>
      </thead>
      <tbody>
        {#each operators as { node, role, name, id, before, pairedBy, outcome }}
          {const old = $derived(before?.node ?? before?.id)}
          {const { text, tone } = $derived(outcomeTag([outcome], upgrade.isInDoubt(node)))}
          <tr>
            <td>{before?.name ?? t`New`} <code class="id muted">{before?.id}</code></td>
            <td>
              {#if node === null}
                {t`Gone`}
              {:else}
                <button type="button" class="link" onclick={() => screen.reveal(editor, [node])}>
                  {name}
                </button>
                <code class="id muted">{id === before?.id ? t`the same ID` : id}</code>
              {/if}
            </td>
            <td><span class="tag {tone}">{text}</span></td>
            <td>
              <div class="muted">{pairedBy && PAIRED_BY[pairedBy]}</div>
              {#if old && role === "main"}
                <div class="row whole">
                  <NodeChoice
                    text={t`Change`}
                    label={t`Change the pair of ${before?.name}`}
                    none={t`Nothing: it is gone`}
                    onchoose={(after) => pair(old, after)}
                  />
                  {#if pairedBy === "user"}
                    <button type="button" class="link" onclick={() => pair(old, undefined)}>
                      {t`Reset`}
                    </button>
                  {:else if node !== null && doubtful.has(old)}
                    <button type="button" class="link" onclick={() => pair(old, node)}>{t`Confirm`}</button>
                  {/if}
                </div>
              {/if}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/snippet}
</Paged>

<style>
  .id {
    display: block;
    font-size: 11px;
  }

  td {
    padding-inline: 12px 4px;
  }
</style>
