// Cut, copy and paste outside of fields.

import { importJob } from "flink-opid";
import { clip } from "../job/clipping.ts";
import { deleteSelection, pasteNodes } from "../state/commands.ts";
import type { Editor } from "../state/editor.svelte.ts";
import { receiveFiles } from "../state/files.ts";
import { receiveText } from "../state/incoming.ts";
import { attempt } from "../state/notices.svelte.ts";
import { textOf } from "../state/outgoing.ts";
import { isTyping } from "./shortcuts.ts";

/** Tells copied nodes, which are pasted into the open job, from a document, which opens beside it. */
const NODES = "application/x-flink-opid-nodes";

export function copyOrCut(event: ClipboardEvent, editor: Editor): void {
  if (isTyping(event) || getSelection()?.toString() || editor.selection.nodes.size === 0) return;
  const text = textOf(clip(editor.job, editor.selection.nodes));
  event.clipboardData?.setData(NODES, text);
  event.clipboardData?.setData("text/plain", text);
  event.preventDefault();
  if (event.type === "cut") deleteSelection(editor);
}

export function paste(event: ClipboardEvent, editor: Editor): void {
  const { clipboardData: data } = event;
  if (isTyping(event) || !data) return;
  event.preventDefault();
  const clipping = data.types.includes(NODES) && attempt(() => importJob(data.getData(NODES))).value;
  const text = data.getData("text/plain");
  if (clipping) pasteNodes(editor, clipping);
  else if (data.files.length > 0) receiveFiles([...data.files]);
  else if (text.trim()) receiveText(text);
}
