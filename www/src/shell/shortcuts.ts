import { deleteSelection, duplicateSelection } from "../state/commands.ts";
import type { Editor } from "../state/editor.svelte.ts";
import { chooseFiles } from "../state/files.ts";
import { saveAsFile } from "../state/outgoing.ts";

type Shortcuts = Record<string, (editor: Editor) => void>;

/** `mod` is Ctrl or ⌘. */
const ANYWHERE: Shortcuts = {
  "mod+s": (editor) => saveAsFile(editor.job),
  "mod+o": chooseFiles,
};

/** A field in the inspector edits the job with each key, so its undo is the job's. */
const HISTORY: Shortcuts = {
  "mod+z": (editor) => editor.undo(),
  "mod+shift+z": (editor) => editor.redo(),
  "mod+y": (editor) => editor.redo(),
};

const OUTSIDE_FIELDS: Shortcuts = {
  ...HISTORY,
  delete: deleteSelection,
  backspace: deleteSelection,
  "mod+d": duplicateSelection,
  "mod+a": (editor) => editor.select(editor.job.nodes.map(({ id }) => id)),
  escape: (editor) => editor.select([]),
};

/** Whether the event belongs to a field or a dialog. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest("input, textarea, select, dialog") !== null;
}

export function runShortcut(event: KeyboardEvent, editor: Editor): void {
  if (event.isComposing || event.altKey) return;
  const modifiers = (event.ctrlKey || event.metaKey ? "mod+" : "") + (event.shiftKey ? "shift+" : "");
  const keys = modifiers + event.key.toLowerCase();
  const isInInspector = event.target instanceof Element && event.target.closest("aside") !== null;
  const local = isTyping(event) ? (isInInspector ? HISTORY : {}) : OUTSIDE_FIELDS;
  const shortcut = ANYWHERE[keys] ?? local[keys];
  if (!shortcut) return;
  // Escape must still close a menu.
  if (keys !== "escape") event.preventDefault();
  shortcut(editor);
}
