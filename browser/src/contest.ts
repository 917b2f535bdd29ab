import { isCutOff, isSessionGone, onCutOffChange } from "./cutoff";
import { announce, clearNotices, type Message, withdraw } from "./notices";
import { onChange, refreshWhenReachable, sleep } from "./regions";

/** Writes a length of time as 1:02:03. */
function formatClock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const twoDigits = (n: number): string => String(n % 60).padStart(2, "0");
  return `${hours}:${twoDigits(minutes)}:${twoDigits(seconds)}`;
}

/** Counts down from what the server said was left, so the reader's own clock does not matter. */
async function countDown(clock: HTMLElement): Promise<void> {
  const began = { steady: performance.now(), wall: Date.now() };
  while (clock.isConnected) {
    const passed = performance.now() - began.steady;
    const left = Number(clock.dataset.leftMs) - passed;
    // The steady clock stops while a laptop sleeps, and so falls behind the wall clock.
    const slept = Math.abs(Date.now() - began.wall - passed) > 5000;
    if (left <= 0 || slept) {
      // A hall of contestants must not all ask at once.
      await sleep(Math.random() * 1000);
      return refreshWhenReachable();
    }
    clock.textContent = formatClock(left);
    await sleep((left % 1000) + 1);
  }
}

let stale = false;
let refreshing = false;

/** Refreshes at a random moment within the time given. However many events come, one refresh runs at a time. */
async function refreshWithin(ms: number): Promise<void> {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    await sleep(Math.random() * ms);
    stale = false;
    await refreshWhenReachable();
    await sleep(Math.max(300, ms / 2));
  }
  refreshing = false;
}

/** A contest's stream of events, which is open while the tab is in view and has its session. */
class ContestEvents {
  /** The kind of event whose subject the page shows: "board", "message" or none. */
  private readonly shows = document.querySelector<HTMLElement>("[data-on]")?.dataset.on;
  private stream?: EventSource;
  private hasConnected = false;

  constructor(private readonly bar: HTMLElement) {}

  /** A browser allows a site six connections, which tabs in the background must not use up. */
  connectIfVisible(): void {
    this.stream?.close();
    this.stream = undefined;
    if (!document.hidden && !isSessionGone()) this.connect();
  }

  private connect(): void {
    // With the stamp, the site can tell of what has changed since the page was drawn.
    const since = this.hasConnected ? "" : this.bar.dataset.stamp;
    const stream = new EventSource(`${this.bar.dataset.events}?board=${this.shows === "board"}&since=${since}`);
    this.stream = stream;
    stream.addEventListener("ready", () => this.onReady());
    stream.addEventListener("board", (event: MessageEvent<string>) => this.onBoard(event.data));
    stream.addEventListener("message", (event: MessageEvent<string>) => this.onMessage(event.data));
    stream.addEventListener("withdrawn", (event: MessageEvent<string>) => this.onWithdrawn(event.data));
    stream.addEventListener("ended", () => void this.reconnectLater(stream));
    // The browser reconnects a dropped stream by itself, but not one that was refused.
    stream.addEventListener("error", () => {
      if (stream.readyState === EventSource.CLOSED) void this.reconnectLater(stream);
    });
  }

  /** The page is asked for first, since it says why the stream has ended. */
  private async reconnectLater(ended: EventSource): Promise<void> {
    ended.close();
    void refreshWithin(1000);
    await sleep(isCutOff() ? 30_000 : 5000);
    if (this.stream === ended) this.connect();
  }

  /** Anything may have happened while there was no connection. The latest messages are about to come again. */
  private onReady(): void {
    clearNotices();
    if (this.hasConnected) {
      void refreshWithin(2000);
    } else if (this.shows) {
      void refreshWithin(0);
    }
    this.hasConnected = true;
  }

  private onBoard(data: string): void {
    const change = JSON.parse(data) as { rules: boolean; within_ms: number };
    if (change.rules || this.shows === "board") void refreshWithin(change.within_ms);
  }

  private onMessage(data: string): void {
    const listed = this.shows === "message";
    const isNews = announce(this.bar, JSON.parse(data) as Message, listed);
    const isCounted = document.getElementById("unanswered") !== null;
    if (isNews && (listed || isCounted)) void refreshWithin(500);
  }

  private onWithdrawn(data: string): void {
    withdraw((JSON.parse(data) as { id: string }).id);
    if (this.shows === "message") void refreshWithin(500);
  }
}

/** Keeps a contest's clock, board and messages up to date. */
export function followContest(): void {
  const bar = document.querySelector<HTMLElement>("[data-events]");
  if (!bar) return;
  onChange((root) => {
    for (const clock of root.querySelectorAll<HTMLElement>("[data-left-ms]")) void countDown(clock);
  });
  const events = new ContestEvents(bar);
  document.addEventListener("visibilitychange", () => events.connectIfVisible());
  let hadSession = true;
  onCutOffChange(() => {
    // A stream outlives a refusal of the page, so that it can tell when the page is allowed again.
    if (hadSession === isSessionGone()) events.connectIfVisible();
    hadSession = !isSessionGone();
  });
  events.connectIfVisible();
}
