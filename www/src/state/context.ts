import { createContext } from "svelte";
import type { Editor } from "./editor.svelte.ts";
import type { Project } from "./project.svelte.ts";

/** The project on screen. Opening another builds the screen anew, so a component can hold on to it. */
export const [useProject, provideProject] = createContext<Project>();

export function useEditor(): Editor {
  return useProject().editor;
}
