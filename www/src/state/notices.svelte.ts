// Short messages at the foot of the canvas.

import { t } from "../language/index.ts";
import { sentence } from "../words.ts";

export interface Notice {
  text: string;
  /** An error stays until it is dismissed. */
  isError?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 8000;
const MOST_SHOWN = 3;

class Notices {
  shown = $state.raw<Notice[]>([]);

  post(notice: Notice): void {
    this.shown = [...this.shown.filter(({ text }) => text !== notice.text), notice].slice(-MOST_SHOWN);
    if (!notice.isError && !notice.action) setTimeout(() => this.dismiss(notice), SHOWN_MS);
  }

  dismiss(notice: Notice): void {
    this.shown = this.shown.filter((other) => other !== notice);
  }

  offerUndo(text: string, run: () => void): void {
    this.post({ text, action: { label: t`Undo`, run } });
  }

  /** Runs what the user asked for, and shows what it throws. */
  async guard(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown): void {
    this.post({
      // A getter, since the translation may still be on its way.
      get text() {
        return error instanceof Error ? sentence(error.message) : String(error);
      },
      isError: true,
    });
  }
}

export const notices = new Notices();

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What `work` returns, or the message of what it throws. */
export function attempt<T>(work: () => T): { value: T; error?: never } | { value?: never; error: string } {
  try {
    return { value: work() };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
