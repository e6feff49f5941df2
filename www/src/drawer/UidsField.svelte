<script lang="ts">
  import { useProject } from "../state/context.ts";

  const project = useProject();
</script>

<textarea
  rows="1"
  aria-label="Uids to try"
  placeholder="Uids to try, such as orders, totals"
  spellcheck="false"
  bind:value={project.uids}
></textarea>

<style>
  textarea {
    width: 250px;
    resize: none;
  }
</style>
