<!-- Plays the breadth-first traversal that gives each operator its position. -->
<script lang="ts">
  import type { Step } from "flink-opid";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { ChevronLeft, ChevronRight, Pause, Play } from "../ui/icons.ts";
  import Paged from "../ui/Paged.svelte";
  import Prose from "../ui/Prose.svelte";
  import { count, shortened } from "../words.ts";

  const STEP_MS = 1400;

  const project = useProject();
  const { editor } = project;
  const { operators, steps } = $derived(editor.report.explanation);
  const at = $derived(Math.min(project.stepCount, steps.length));
  let isPlaying = $state(false);

  const named = (operator: number): string => `\`${operators[operator]?.name}\``;

  function narrate(step: Step | undefined): string {
    if (!step)
      return t`Flink walks the job breadth first. The queue starts with the sources, in the order of their declaration.`;
    const name = named(step.operator);
    if (step.action === "deferred") {
      return t`${name} has no uid, and its input ${named(step.waitingFor)} has no ID yet. It is put back when that input has one.`;
    }
    const basis = operators[step.operator]?.basis;
    const place = t`${name} takes position ${step.position}.`;
    if (basis?.kind === "withheld")
      return `${place} ${t`Its ID is withheld until the job’s errors are fixed.`}`;
    if (basis?.kind !== "generated")
      return `${place} ${t`That moves all later operators. Its own ID is the hash of its uid.`}`;
    const [outputs, inputs] = [
      count(basis.chainedOutputs, "chained output"),
      count(basis.inputs.length, "input"),
    ];
    return `${place} ${t`Its ID is made from that, ${outputs} and ${inputs}.`}`;
  }

  function goTo(stepCount: number): void {
    project.stepCount = stepCount;
    const node = operators[steps[stepCount - 1]?.operator ?? -1]?.node;
    if (node !== undefined) screen.lookAt([node]);
  }

  function togglePlaying(): void {
    isPlaying = !isPlaying;
    if (isPlaying) goTo(at === steps.length ? 0 : at + 1);
  }

  $effect(() => {
    if (!isPlaying) return;
    const next = at + 1;
    const timer = setTimeout(next > steps.length ? togglePlaying : () => goTo(next), STEP_MS);
    return () => clearTimeout(timer);
  });
</script>

<div class="bar">
  <IconButton icon={ChevronLeft} label={t`Step back`} disabled={at === 0} onclick={() => goTo(at - 1)} />
  <IconButton
    icon={isPlaying ? Pause : Play}
    label={isPlaying ? t`Pause` : t`Play`}
    onclick={togglePlaying}
  />
  <IconButton
    icon={ChevronRight}
    label={t`Step forward`}
    disabled={at === steps.length}
    onclick={() => goTo(at + 1)}
  />
  <input type="range" aria-label={t`Step`} min="0" max={steps.length} bind:value={() => at, goTo}>
  <span class="muted">{t`Step ${at} of ${steps.length}`}</span>
</div>
<div class="stack story">
  <p role="status"><Prose text={narrate(project.traversal?.step)} /></p>
  <div class="row wrap">
    <span class="muted">{t`Queue, front first`}</span>
    <Paged items={[...(project.traversal?.queue ?? [])]} size={20}>
      {#snippet children(queue)}
        {#each queue as operator}
          <span class="tag info" data-testid="queued">{shortened(operators[operator]?.name ?? "", 32)}</span>
        {:else}
          <span class="tag">{t`empty`}</span>
        {/each}
      {/snippet}
    </Paged>
  </div>
</div>

<style>
  input {
    flex: 1;
    max-width: 360px;
    accent-color: var(--accent);
  }

  .story {
    gap: 12px;
    padding: 12px 18px;
  }

  p {
    font-size: 14px;
  }
</style>
