// @ts-check
// Builds <flink-dag> as one classic script, with a lighter module than the package's.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, emit, generate } from "./bundle.mjs";
import { root } from "./tools.mjs";

generate("embed");
bundle("embed", "classic/embed.js", { entryPoints: ["www/embed/main.ts"], format: "iife" });
emit("classic/embed.d.ts", readFileSync(join(root, "www/embed/public.d.ts")));
