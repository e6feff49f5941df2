<!-- One setting of a catalogue operator, in the form that the catalogue asks for. -->
<script lang="ts">
  import type { FieldType, Schema, SchemaField, SettingSpec } from "flink-opid/assemble";
  import { t, translate } from "../language/index.ts";
  import NumberField from "../ui/NumberField.svelte";
  import SelectField from "../ui/SelectField.svelte";
  import TextField from "../ui/TextField.svelte";
  import FieldPicker from "./FieldPicker.svelte";
  import RowsField from "./RowsField.svelte";

  interface Props {
    spec: SettingSpec;
    /** Whatever the document has. Something of the wrong form is shown as empty, beside its diagnostic. */
    value: unknown;
    /** The fields that the setting can name. */
    schema: Schema | null | undefined;
    onedit: (value: unknown, gesture?: string) => void;
  }

  const { spec, value, schema, onedit }: Props = $props();

  const TYPES = Object.keys({
    string: 0,
    boolean: 0,
    timestamp: 0,
    bigint: 0,
    decimal: 0,
    double: 0,
  } satisfies Record<FieldType, 0>);

  const { input } = $derived(spec);
  const label = $derived(translate(spec.label));
  const text = $derived(typeof value === "string" ? value : undefined);
  const list = $derived(Array.isArray(value) ? value.filter((item) => item !== null) : []);
  const placeholder = $derived(
    input === "duration" ? t`Such as 10 s` : spec.required ? t`Required` : undefined,
  );
  const options = (names: (string | undefined)[]): [string | undefined, string][] =>
    [...new Set([...names, ...(text ? [text] : [])])].map((name) => [name, name ?? t`None`]);
</script>

{#if input === "flag"}
  <label class="row">
    <input type="checkbox" bind:checked={() => value === true, (isOn) => onedit(isOn || undefined)}>
    {label}
  </label>
{:else if input === "choice"}
  <SelectField {label} value={text ?? spec.choices[0]} options={options(spec.choices)} {onedit} />
{:else if input === "field" && schema}
  <SelectField
    {label}
    value={text}
    options={options([undefined, ...schema.fields.map(({ name }) => name)])}
    {onedit}
  />
{:else if input === "fieldList"}
  <FieldPicker {label} {schema} value={list.map(String)} {onedit} />
{:else if input === "number"}
  <NumberField {label} {placeholder} value={typeof value === "number" ? value : undefined} {onedit} />
{:else if input === "columns"}
  <RowsField {label} rows={list} blank={{ name: "", expression: "" }} {onedit}>
    {#snippet children(row, update)}
      <textarea
        rows="1"
        aria-label={t`Expression of ${row.name}`}
        spellcheck="false"
        bind:value={() => row.expression, (expression) => update({ expression })}
      ></textarea>
    {/snippet}
  </RowsField>
{:else if input === "fields"}
  <RowsField
    {label}
    rows={list as SchemaField[]}
    blank={{ name: "", type: "string" } as SchemaField}
    {onedit}
  >
    {#snippet children(row, update)}
      <div class="row type">
        <select
          aria-label={t`Type of ${row.name}`}
          bind:value={() => String(row.type).toLowerCase() as FieldType, (type) => update({ type })}
        >
          {#each TYPES as type}
            <option>{type}</option>
          {/each}
        </select>
        <label class="row whole">
          <input type="checkbox" bind:checked={() => row.notNull ?? false, (notNull) => update({ notNull })}>
          {t`not null`}
        </label>
      </div>
    {/snippet}
  </RowsField>
{:else}
  {const isCode = $derived(input === "java" || input === "condition")}
  <TextField {label} {placeholder} {isCode} isLong={isCode} value={text} {onedit} />
{/if}

<style>
  .type,
  .type label {
    gap: 4px;
    font: 11px var(--sans);
  }
</style>
