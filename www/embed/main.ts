// The script behind <flink-dag>. A page may load it twice, and a site generator may load it outside a browser.

import { defineElement } from "./element.ts";

if (globalThis.customElements && !customElements.get("flink-dag")) defineElement();
