<script lang="ts">
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import CertaintyTag from "../ui/CertaintyTag.svelte";
  import CopyButton from "../ui/CopyButton.svelte";
  import Paged from "../ui/Paged.svelte";

  const project = useProject();
  const { editor } = project;
  let search = $state("");

  const found = $derived.by(() => {
    const wanted = search.trim().toLowerCase();
    return editor.report.analysis.operators.filter(({ name, uid, id, userId }) =>
      [name, uid, id, userId].some((text) => text?.toLowerCase().includes(wanted)),
    );
  });
</script>

<div class="bar">
  <input type="search" aria-label={t`Search`} placeholder={t`Search by name, uid or ID`} bind:value={search}>
</div>
<Paged items={found}>
  {#snippet children(operators)}
    <table>
      <thead>
        <tr>
          <th>{t`Operator`}</th>
          <th>ID</th>
          <th>uid</th>
          <th>{t`Chain`}</th>
        </tr>
      </thead>
      <tbody>
        {#each operators as operator}
          <tr class={{ selected: editor.selection.nodes.has(operator.node) }}>
            <td>
              <button type="button" class="link" onclick={() => screen.reveal(editor, [operator.node])}>
                {operator.name}
              </button>
            </td>
            <td>
              {#if operator.id}
                <div class="row">
                  <code class="whole">{operator.id}</code>
                  <CopyButton text={operator.id} label={t`Copy the ID of ${operator.name}`} />
                  <CertaintyTag certainty={operator.certainty} />
                  {#if project.formerId(operator)}
                    <span class="tag warn">{t`changed`}</span>
                  {/if}
                </div>
              {:else}
                <span class="muted">{t`withheld`}</span>
              {/if}
            </td>
            <td><code>{operator.uid}</code></td>
            <td>{editor.report.chain(operator.vertex)?.number}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/snippet}
</Paged>
