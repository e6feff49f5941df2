<!-- What repairs changed, as the calls to add to the program. -->
<script lang="ts">
  import { t } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useProject } from "../state/context.ts";
  import CopyButton from "../ui/CopyButton.svelte";
  import NodeLinks from "../ui/NodeLinks.svelte";
  import Paged from "../ui/Paged.svelte";
  import Prose from "../ui/Prose.svelte";
  import { sentence } from "../words.ts";

  const { upgrade } = useProject();
  const { changes, lastRepair } = $derived(upgrade);
</script>

<Paged items={changes}>
  {#snippet children(shown)}
    <table>
      <tbody>
        {#each shown as { node, java, reason }}
          <tr>
            <td><NodeLinks nodes={[node]} /></td>
            <td>
              <code data-testid="java">{java}</code> <small class="reason muted">{sentence(reason)}</small>
            </td>
            <td><CopyButton text={java} label={t`Copy ${java}`} /></td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/snippet}
</Paged>
<ul>
  {#each lastRepair?.unrepaired ?? [] as { message, advice, nodes }}
    <li class="entry">
      <span class="tag bad">{t`not repaired`}</span>
      <div class="grow">
        <p><Prose text={sentence(message)} /></p>
        <p class="muted"><Prose text={fromLibrary(advice)} /></p>
        <div class="row wrap"><NodeLinks {nodes} /></div>
      </div>
    </li>
  {/each}
  {#if lastRepair?.stateProcessor}
    <li class="entry">
      <pre class="grow">{lastRepair.stateProcessor}</pre>
      <CopyButton text={lastRepair.stateProcessor} label={t`Copy the State Processor code`} />
    </li>
  {:else if changes.length === 0 && !lastRepair?.unrepaired.length}
    <li class="empty">
      {lastRepair
        ? t`No change to the program is needed or would help.`
        : t`A repair lists the Java calls to add here.`}
    </li>
  {/if}
</ul>

<style>
  .reason {
    display: block;
    font-size: 12px;
  }

  td:nth-child(2) {
    width: 100%;
  }
</style>
