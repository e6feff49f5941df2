<script lang="ts">
  import { language, switchLanguage, t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import { notices } from "../state/notices.svelte.ts";
  import { linkTo } from "../state/outgoing.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { isEmbedded } from "../state/workspace.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { ClipboardPaste, ExternalLink, Languages, Moon, Redo2, Sun, Undo2 } from "../ui/icons.ts";
  import Segments from "../ui/Segments.svelte";
  import DeployButton from "../upgrade/DeployButton.svelte";
  import { VIEWS } from "../views/names.ts";
  import JobMenu from "./JobMenu.svelte";
  import ShareMenu from "./ShareMenu.svelte";

  const editor = useEditor();

  function openInPlayground(): void {
    notices.guard(async () => open(await linkTo(editor.job), "_blank", "noopener"));
  }
</script>

<header>
  <div class="side">
    <h1 class="row">
      <img src="./icon.svg" alt="" width="22" height="22"> <span class="roomy">flink-opid</span>
    </h1>
    {#if isEmbedded}
      <strong class="clip" data-testid="title">{editor.title}</strong>
    {:else}
      <JobMenu />
    {/if}
    <IconButton icon={Undo2} label={t`Undo`} disabled={!editor.canUndo} onclick={() => editor.undo()} />
    <IconButton icon={Redo2} label={t`Redo`} disabled={!editor.canRedo} onclick={() => editor.redo()} />
  </div>
  <div class="views"><Segments label={t`View`} options={VIEWS} bind:value={screen.view} /></div>
  <div class="side end">
    {#if isEmbedded}
      <button type="button" class="button" onclick={openInPlayground}>
        <ExternalLink size={15} /> {t`Open in playground`}
      </button>
    {:else}
      <IconButton
        icon={screen.theme === "dark" ? Sun : Moon}
        label={screen.theme === "dark" ? t`Switch to the light theme` : t`Switch to the dark theme`}
        onclick={() => screen.toggleTheme()}
      />
      <IconButton
        icon={Languages}
        label={language === "en" ? "简体中文" : "English"}
        onclick={switchLanguage}
      />
      <ShareMenu />
      <DeployButton />
      <button
        type="button"
        class="button primary"
        aria-label={t`Import`}
        onclick={() => (screen.importText = "")}
      >
        <ClipboardPaste size={15} />
        <span class="label">{t`Import`}</span>
      </button>
    {/if}
  </div>
</header>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    grid-area: bar;
    gap: 6px 12px;
    align-items: center;
    padding: 8px 12px;
    border-bottom: 1px solid var(--line);
  }

  .side {
    display: flex;
    flex: 1 1 0;
    gap: 4px;
    align-items: center;
    min-width: 0;
  }

  .end {
    justify-content: end;
    min-width: max-content;
  }

  h1 {
    flex: none;
    margin-right: 8px;
    font-size: 14px;
  }

  @media (max-width: 760px) {
    .views {
      order: 1;
      width: 100%;
    }

    .end {
      flex: none;
    }

    .label {
      display: none;
    }

    .side {
      gap: 0;
    }
  }
</style>
