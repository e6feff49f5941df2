<!-- Which new operator each old one has become, with both IDs. The user has the last word. -->
<script lang="ts">
  import type { Check } from "flink-opid";
  import { labelOf } from "../job/kinds.ts";
  import { useProject } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import Paged from "../ui/Paged.svelte";
  import { outcomeTag, PAIRED_BY } from "./words.ts";

  const { check }: { check: Check } = $props();

  const { editor, upgrade } = useProject();
  const pairs = $derived(upgrade.deployment?.decisions.pairs ?? []);
  /** Only one list of nodes is built at a time, since it can be thousands long. */
  let editing = $state<string>();

  /** @param after the new node, null for none, or undefined to leave it to the library again. */
  function pair(before: string, after: string | null | undefined): void {
    const others = pairs.filter((other) => other.before !== before && (!after || other.after !== after));
    upgrade.decide({ pairs: after === undefined ? others : [...others, { before, after }] });
    editing = undefined;
  }
</script>

<Paged items={check.operators}>
  {#snippet children(operators)}
    <table>
      <thead>
        <tr>
          <th>Deployed</th>
          <th>Becomes</th>
          <th>State</th>
          <th>Paired</th>
        </tr>
      </thead>
      <tbody>
        {#each operators as { node, role, name, id, before, pairedBy, outcome }}
          {const old = $derived(before?.node ?? before?.id)}
          {const { text, tone } = $derived(outcomeTag([outcome], upgrade.isInDoubt(node)))}
          <tr>
            <td>{before?.name ?? "New"} <code class="id muted">{before?.id}</code></td>
            <td>
              {#if old && editing === old && role === "main"}
                <select
                  aria-label="What {before?.name} becomes"
                  bind:value={() => node, (after) => pair(old, after)}
                  onblur={() => (editing = undefined)}
                  {@attach (select) => select.focus()}
                >
                  <option value={null}>Nothing: it is gone</option>
                  {#each editor.report.job.nodes as candidate}
                    <option value={candidate.id}>{labelOf(candidate)}</option>
                  {/each}
                </select>
              {:else if node === null}
                Gone
              {:else}
                <button type="button" class="link" onclick={() => screen.reveal(editor, [node])}>
                  {name}
                </button>
                <code class="id muted">{id === before?.id ? "the same ID" : id}</code>
              {/if}
            </td>
            <td><span class="tag {tone}">{text}</span></td>
            <td>
              <div class="muted">{pairedBy && PAIRED_BY[pairedBy]}</div>
              {#if old && role === "main"}
                <div class="row whole">
                  <button
                    type="button"
                    class="link"
                    aria-label="Change the pair of {before?.name}"
                    onclick={() => (editing = old)}
                  >
                    Change
                  </button>
                  {#if pairedBy === "user"}
                    <button type="button" class="link" onclick={() => pair(old, undefined)}>Reset</button>
                  {:else if node !== null && upgrade.isInDoubt(node)}
                    <button type="button" class="link" onclick={() => pair(old, node)}>Confirm</button>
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
