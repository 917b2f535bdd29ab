import { insist, onChange, refresh, sleep } from "./regions";

interface Step {
  text: string;
  done?: number;
  total?: number;
}

const streams = new Map<string, EventSource>();

function followers(url: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[data-follow]")].filter((element) => element.dataset.follow === url);
}

function follow(url: string): void {
  const stream = new EventSource(url);
  streams.set(url, stream);
  stream.addEventListener("progress", (event: MessageEvent<string>) => {
    const step = JSON.parse(event.data) as Step;
    for (const element of followers(url)) {
      element.querySelector(".step")?.replaceChildren(step.text);
      const bar = element.querySelector("progress");
      if (bar && step.total) [bar.max, bar.value] = [step.total, step.done ?? 0];
    }
  });
  async function finish(after: number): Promise<void> {
    stream.close();
    await sleep(after);
    await insist();
    await sleep(1000); // in case it is still pending, and is followed again
    if (streams.get(url) === stream) streams.delete(url);
    match();
  }
  stream.addEventListener("done", () => void finish(0));
  // The browser reconnects a dropped stream by itself, but not one that was refused.
  stream.addEventListener("error", () => void (stream.readyState === EventSource.CLOSED && finish(2000)));
}

/** Has one stream open for each thing that the page is waiting for. A browser allows a site six connections, so a hidden tab has none. */
function match(): void {
  for (const [url, stream] of streams) {
    if (followers(url).length > 0 && !document.hidden) continue;
    stream.close();
    streams.delete(url);
  }
  for (const { dataset } of document.querySelectorAll<HTMLElement>("[data-follow]")) {
    if (dataset.follow && !streams.has(dataset.follow) && !document.hidden) follow(dataset.follow);
  }
}

let polling = false;

async function poll(): Promise<void> {
  if (polling) return;
  polling = true;
  for (let wait; (wait = document.querySelector<HTMLElement>("[data-poll]")?.dataset.poll); ) {
    await sleep(Number(wait));
    if (!document.hidden) await refresh();
  }
  polling = false;
}

/** Follows the stream that an element's data-follow names, and refreshes the page as often as a data-poll says. */
export function keepWatch(): void {
  document.addEventListener("visibilitychange", match);
  onChange(() => queueMicrotask(() => void (match(), poll())));
}
