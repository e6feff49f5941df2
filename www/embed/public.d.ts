/** `<flink-dag>`, which draws a Flink job with its operator IDs. */
export interface FlinkDagElement extends HTMLElement {
  /** A job document, or the text of one or of a plan. It takes the place of `src` and of the children. */
  job: object | string | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "flink-dag": FlinkDagElement;
  }
}
