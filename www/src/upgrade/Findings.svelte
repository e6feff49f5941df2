<script lang="ts">
  import { analyze, answer, type Check } from "flink-opid";
  import Question from "../drawer/Question.svelte";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import { X } from "../ui/icons.ts";
  import Paged from "../ui/Paged.svelte";
  import { size } from "../words.ts";
  import FindingItem from "./FindingItem.svelte";

  const { check }: { check: Check } = $props();

  const LISTS = { drop: t`Dropped`, stateless: t`Stateless`, compatible: t`Still fits` } as const;

  const { upgrade } = useProject();
  const deployed = $derived(upgrade.deployment?.job);
  const questions = $derived(deployed ? analyze(deployed).assumptions : []);
  const declared = $derived(
    (Object.keys(LISTS) as (keyof typeof LISTS)[]).flatMap((list) => {
      const names = upgrade.deployment?.decisions[list] ?? [];
      return names.map((name) => ({ list, name, others: names.filter((other) => other !== name) }));
    }),
  );

  const nameOf = (old: string): string =>
    check.operators.find(({ before }) => before?.node === old || before?.id === old)?.before?.name ?? old;
</script>

{#if declared.length > 0}
  <div class="bar">
    {#each declared as { list, name, others }}
      <button
        type="button"
        class="tag"
        title={t`Take this back`}
        onclick={() => upgrade.decide({ [list]: others })}
      >
        {LISTS[list]}: {nameOf(name)} <X size={11} />
      </button>
    {/each}
  </div>
{/if}
{#if check.route === "allowNonRestoredState" && check.discarded.length > 0}
  <div class="bar" data-testid="discarded">
    <strong>{t`The flag throws away`}</strong>
    <Paged items={check.discarded} size={12}>
      {#snippet children(discarded)}
        {#each discarded as { name, stateBytes }}
          <span class="tag bad">{name}{stateBytes === null ? "" : `, ${size(stateBytes)}`}</span>
        {/each}
      {/snippet}
    </Paged>
  </div>
{/if}
<Paged items={check.findings} size={20}>
  {#snippet children(findings)}
    <ul>
      {#each findings as finding}
        <FindingItem {finding} route={check.route} />
      {:else}
        <li class="empty">
          {t`Every operator gets its own state. Edit the job, or paste its next version, to check that.`}
        </li>
      {/each}
    </ul>
  {/snippet}
</Paged>
{#if deployed && check.findings.some(({ code }) => code === "assumed-old-ids")}
  <section aria-label={t`About the deployed version`}>
    <h2 class="bar">{t`About the deployed version`}</h2>
    <ul>
      {#each questions as assumption (assumption.id)}
        <Question
          {assumption}
          onanswer={(value) => upgrade.update({ job: answer(deployed, assumption.id, value) })}
        />
      {/each}
    </ul>
  </section>
{/if}
