// A job in a URL fragment, which no server sees: `#job=` and base64url of the raw-deflated UTF-8 JSON.

import type { Job } from "flink-opid";

const PREFIX = "#job=";

/** A short link can inflate to gigabytes, so reading stops here. */
const MAX_INFLATED_BYTES = 8_000_000;

/** The fragment that holds `job`, with its `#`. */
export async function encodeFragment(job: Job): Promise<string> {
  const json = new Blob([JSON.stringify(job)]);
  if (json.size > MAX_INFLATED_BYTES) throw tooLarge();
  const deflated = json.stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The text of the job in `fragment`, for `importJob`, or null if the fragment is about something else. */
export async function decodeFragment(fragment: string): Promise<string | null> {
  if (!fragment.startsWith(PREFIX)) return null;
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_INFLATED_BYTES) throw tooLarge();
      output.enqueue(chunk);
    },
  });
  try {
    const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const deflated = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]).stream();
    const inflated = deflated.pipeThrough(new DecompressionStream("deflate-raw"));
    return await new Response(inflated.pipeThrough(limit)).text();
  } catch {
    if (size > MAX_INFLATED_BYTES) throw tooLarge();
    throw new Error("The job in this link is cut off or damaged. Copy the whole link again.");
  }
}

function tooLarge(): Error {
  return new Error(
    `A link holds a job of at most ${MAX_INFLATED_BYTES / 1e6} MB. Pass this one on as a file.`,
  );
}
