import "@xyflow/svelte/dist/base.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/card.css";
import "./styles/drawer.css";
import { mount } from "svelte";
import App from "./App.svelte";
import { language } from "./language/index.ts";
import { openLink } from "./state/incoming.ts";

document.documentElement.lang = language;
await openLink();
mount(App, { target: document.body });
