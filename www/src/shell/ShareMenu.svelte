<script lang="ts">
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import {
    copyEmbedCode,
    copyFrameCode,
    copyLink,
    saveAsFile,
    saveAsTables,
    savePicture,
  } from "../state/outgoing.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { AppWindow, CodeXml, Download, FileCode, Image, Link, Share, Table } from "../ui/icons.ts";
  import Menu from "../ui/Menu.svelte";
  import MenuItem from "../ui/MenuItem.svelte";
  import { VIEWS } from "../views/names.ts";

  const editor = useEditor();
</script>

<Menu label={t`Export`}>
  {#snippet button()}
    <Share size={15} />
    <span class="roomy">{t`Export`}</span>
  {/snippet}
  <MenuItem icon={Download} label={t`Save as a file`} note=".job.json" run={() => saveAsFile(editor.job)} />
  <MenuItem icon={Table} label={t`Save as MySQL tables`} note=".sql" run={() => saveAsTables(editor.job)} />
  <MenuItem icon={Link} label={t`Copy a link`} run={() => copyLink(editor.job)} />
  <h2>{t`A picture of the ${VIEWS[screen.view].hint}`}</h2>
  <MenuItem icon={Image} label="SVG" note=".svg" run={() => savePicture(editor.job, "svg")} />
  <MenuItem icon={FileCode} label="Mermaid" note=".mmd" run={() => savePicture(editor.job, "mermaid")} />
  <MenuItem icon={FileCode} label="Graphviz" note=".dot" run={() => savePicture(editor.job, "dot")} />
  <h2>{t`In your own page`}</h2>
  <MenuItem
    icon={CodeXml}
    label={t`Copy embed code`}
    note="flink-dag"
    run={() => copyEmbedCode(editor.job)}
  />
  <MenuItem
    icon={AppWindow}
    label={t`Copy an iframe`}
    note="the playground"
    run={() => copyFrameCode(editor.job)}
  />
</Menu>
