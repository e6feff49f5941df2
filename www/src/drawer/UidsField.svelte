<script lang="ts">
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";

  const project = useProject();
</script>

<textarea
  rows="1"
  aria-label={t`Uids to try`}
  placeholder={t`Uids to try, such as orders, totals`}
  spellcheck="false"
  bind:value={project.uids}
></textarea>

<style>
  textarea {
    width: 250px;
    resize: none;
  }
</style>
