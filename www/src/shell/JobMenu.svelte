<script lang="ts">
  import { EXAMPLES, PROGRAMS } from "../job/examples.ts";
  import { language, t } from "../language/index.ts";
  import { beginJob, openExample } from "../state/commands.ts";
  import { useProject } from "../state/context.ts";
  import { titleOf } from "../state/editor.svelte.ts";
  import { chooseFiles } from "../state/files.ts";
  import { workspace } from "../state/workspace.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import {
    Check,
    ChevronDown,
    File,
    FilePlus,
    Files,
    FolderOpen,
    Hammer,
    Lightbulb,
    Trash2,
  } from "../ui/icons.ts";
  import Menu from "../ui/Menu.svelte";
  import MenuItem from "../ui/MenuItem.svelte";

  const project = useProject();
  const { editor } = project;
  const when = new Intl.DateTimeFormat(language, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "numeric",
    hourCycle: "h23",
  });
</script>

<Menu label={t`Jobs`}>
  {#snippet button()}
    <span class="clip" data-testid="title">{editor.title}</span>
    <ChevronDown size={14} />
  {/snippet}
  <MenuItem icon={FilePlus} label={t`New job`} run={beginJob} />
  <MenuItem
    icon={Files}
    label={t`Copy this job`}
    run={() => workspace.open({ ...project.contents, job: { ...editor.job, name: t`${editor.title} copy` } })}
  />
  <MenuItem icon={FolderOpen} label={t`Open a file…`} run={chooseFiles} />
  <h2>{t`In this browser`}</h2>
  <ul aria-label={t`Your jobs`}>
    {#each workspace.list() as { key, title, savedAt, isCurrent } (key)}
      <li class="row">
        <MenuItem
          icon={isCurrent ? Check : File}
          label={title}
          note={savedAt ? when.format(savedAt) : t`not saved`}
          run={() => workspace.reopen(key)}
        />
        <IconButton small icon={Trash2} label={t`Delete ${title}`} onclick={() => workspace.delete(key)} />
      </li>
    {/each}
  </ul>
  <h2>{t`Examples`}</h2>
  {#each EXAMPLES as example (example)}
    <MenuItem icon={Lightbulb} label={titleOf(example.job)} run={() => openExample(example)} />
  {/each}
  <h2>{t`Examples that can be built and run`}</h2>
  {#each PROGRAMS as { name, load } (name)}
    <MenuItem
      icon={Hammer}
      label={name}
      run={async () => openExample({ job: await load(), hint: t`Build, below, has this job as a program.` })}
    />
  {/each}
</Menu>
