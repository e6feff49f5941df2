<!-- How one operator's ID is made. -->
<script lang="ts">
  import type { OperatorReason } from "flink-opid";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import NodeLinks from "../ui/NodeLinks.svelte";
  import Paged from "../ui/Paged.svelte";
  import Prose from "../ui/Prose.svelte";
  import { count } from "../words.ts";
  import Section from "./Section.svelte";

  const { reason, title }: { reason: OperatorReason; title: string } = $props();

  const editor = useEditor();
  const { basis, id, transformationId: counter } = $derived(reason);
  const uid = $derived(basis.kind === "uid" ? basis.uid : undefined);
</script>

<Section {title}>
  <dl>
    <div>
      <dt>{t`Counter id`}</dt>
      <dd><code>{counter?.id ?? t`not known`}</code></dd>
      <dd class="muted">
        {counter?.fromPlan === false ? t`In a JVM’s first job. Never hashed` : t`Never hashed`}
      </dd>
    </div>
    <div>
      <dt>uid</dt>
      <dd class="clip" title={uid}>
        <code>{uid ?? (basis.kind === "generated" ? t`none` : t`not known`)}</code>
      </dd>
      <dd class="muted">{t`Yours to set`}</dd>
    </div>
    <div>
      <dt>{t`Operator ID`}</dt>
      <dd class="clip" title={id}><code>{id ?? t`withheld`}</code></dd>
      <dd class="muted">{t`State is saved under it`}</dd>
    </div>
  </dl>
  {#if basis.kind === "uid"}
    <p>
      <Prose
        text={t`It is the Murmur3 hash of the uid \`${basis.uid}\`, so nothing else in the job moves it.`}
      />
    </p>
  {:else if basis.kind === "known"}
    <p>{t`It comes from the real job, and is taken to be the hash of a uid that is not known.`}</p>
  {:else if basis.kind === "withheld"}
    <p>{t`An error in the job puts the ID in doubt.`}</p>
  {:else}
    <ol>
      <li>
        {t`With no uid, it goes by its position ${basis.position} in the traversal, and its ${count(basis.chainedOutputs, "chained output")}.`}
      </li>
      <li>
        {t`The position is written once, and again for each chained output:`}
        <code class="line" data-testid="bytes">{basis.bytes.replace(/.{8}(?=.)/g, "$& ")}</code>
      </li>
      <li>{t`Murmur3 of those bytes:`} <code class="line" data-testid="hash">{basis.hash}</code></li>
      <Paged items={basis.inputs} size={8}>
        {#snippet children(inputs)}
          {#each inputs as { operator, id, result }}
            <li>
              {t`The ID of`} <NodeLinks nodes={[editor.report.explanation.operators[operator]?.node ?? ""]} />
              <code class="line muted">{id}</code>
              {t`is folded in, which gives`} <code class="line" data-testid="hash">{result}</code>
            </li>
          {/each}
        {/snippet}
      </Paged>
    </ol>
  {/if}
</Section>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 4px;
  }

  dl > div {
    padding: 6px 8px;
    border-radius: 6px;
    background: var(--sunken);
  }

  dt,
  dd.muted {
    font-size: 11px;
    line-height: 1.3;
  }

  dt {
    font-weight: 600;
  }

  ol {
    padding-left: 18px;
    list-style: decimal;
  }

  li + li {
    margin-top: 6px;
  }

  .line {
    display: block;
  }
</style>
