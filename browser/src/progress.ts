import { isCutOff, onCutOffChange } from "./cutoff";
import { onChange, refresh, refreshWhenReachable, sleep } from "./regions";

interface Step {
  text: string;
  done?: number;
  total?: number;
}

/** The open streams, by their addresses. */
const streams = new Map<string, EventSource>();

function followers(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[data-follow]")];
}

function showStep(url: string, step: Step): void {
  for (const element of followers()) {
    if (element.dataset.follow !== url) continue;
    element.querySelector(".step")?.replaceChildren(step.text);
    const bar = element.querySelector("progress");
    if (bar && step.total) {
      bar.max = step.total;
      bar.value = step.done ?? 0;
    }
  }
}

async function finish(url: string, stream: EventSource, delay: number): Promise<void> {
  stream.close();
  await sleep(delay);
  await refreshWhenReachable();
  // If the work is still pending it will be followed again, which must not become a tight loop.
  await sleep(1000);
  if (streams.get(url) === stream) streams.delete(url);
  matchStreamsToPage();
}

function follow(url: string): void {
  const stream = new EventSource(url);
  streams.set(url, stream);
  stream.addEventListener("progress", (event: MessageEvent<string>) => showStep(url, JSON.parse(event.data) as Step));
  stream.addEventListener("done", () => void finish(url, stream, 0));
  stream.addEventListener("ended", () => void finish(url, stream, 0));
  // The browser reconnects a dropped stream by itself, but not one that was refused.
  stream.addEventListener("error", () => {
    if (stream.readyState === EventSource.CLOSED) void finish(url, stream, 2000);
  });
}

/**
 * Has one stream open for each thing that the page is waiting for. A browser allows a site six
 * connections, so a hidden tab has none.
 */
function matchStreamsToPage(): void {
  const wanted = document.hidden || isCutOff() ? [] : followers().map((element) => element.dataset.follow);
  for (const [url, stream] of streams) {
    if (wanted.includes(url)) continue;
    stream.close();
    streams.delete(url);
  }
  for (const url of wanted) {
    if (url && !streams.has(url)) follow(url);
  }
}

function pollInterval(): string | undefined {
  return document.querySelector<HTMLElement>("[data-poll]")?.dataset.poll;
}

let polling = false;

async function poll(): Promise<void> {
  if (polling) return;
  polling = true;
  while (pollInterval()) {
    await sleep(Number(pollInterval()));
    if (!document.hidden && !isCutOff()) await refresh();
  }
  polling = false;
}

/** Follows the stream that an element's data-follow names, and refreshes the page as often as a data-poll says. */
export function followProgress(): void {
  document.addEventListener("visibilitychange", matchStreamsToPage);
  onCutOffChange(matchStreamsToPage);
  onChange(() => {
    // A swap changes several regions in turn, and the page is to be looked at after the last.
    queueMicrotask(() => {
      matchStreamsToPage();
      void poll();
    });
  });
}
