// The package's second entry point: the catalogue, schemas, assembly and tables. It is fetched on first use.

import type { Kind } from "flink-opid";
import type { CatalogueOperator } from "flink-opid/assemble";

export type Library = typeof import("flink-opid/assemble");

class Assembler {
  library = $state.raw<Library>();

  readonly operators: CatalogueOperator[] = $derived(this.library?.catalogue() ?? []);

  async load(): Promise<Library> {
    this.library ??= await import("flink-opid/assemble");
    return this.library;
  }

  operatorOf(kind: Kind): CatalogueOperator | undefined {
    return this.operators.find((operator) => operator.kind === kind);
  }
}

export const assembler = new Assembler();
