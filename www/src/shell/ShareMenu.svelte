<script lang="ts">
  import { useEditor } from "../state/context.ts";
  import { copyEmbedCode, copyLink, saveAsFile } from "../state/transfer.ts";
  import { CodeXml, Download, Link, Share } from "../ui/icons.ts";
  import Menu from "../ui/Menu.svelte";
  import MenuItem from "../ui/MenuItem.svelte";

  const editor = useEditor();
</script>

<Menu label="Export">
  {#snippet button()}
    <Share size={15} />
    <span class="roomy">Export</span>
  {/snippet}
  <MenuItem icon={Download} label="Save as a file" note=".job.json" run={() => saveAsFile(editor.job)} />
  <MenuItem icon={Link} label="Copy a link" run={() => copyLink(editor.job)} />
  <MenuItem icon={CodeXml} label="Copy embed code" run={() => copyEmbedCode(editor.job)} />
</Menu>
