import { insist, onChange, sleep } from "./regions";

/** Counts down from what the server said was left, so the reader's own clock does not matter. */
async function countDown(clock: HTMLElement): Promise<void> {
  const began = { steady: performance.now(), wall: Date.now() };
  const two = (n: number): string => String(n % 60).padStart(2, "0");
  while (clock.isConnected) {
    const passed = performance.now() - began.steady, left = Number(clock.dataset.leftMs) - passed;
    // The steady clock stops while a laptop sleeps.
    if (left <= 0 || Math.abs(Date.now() - began.wall - passed) > 5000) {
      await sleep(Math.random() * 1000); // a hall must not ask all at once
      return insist();
    }
    const s = Math.floor(left / 1000);
    clock.textContent = `${Math.floor(s / 3600)}:${two(Math.floor(s / 60))}:${two(s)}`;
    await sleep((left % 1000) + 1);
  }
}

interface Message {
  problem: string;
  question: string;
  answer: string;
}

function announce(bar: HTMLElement, message: Message): void {
  const text = [message.problem, message.question, message.answer].filter(Boolean).join(" · ");
  const note = Object.assign(document.createElement("div"), { className: "notice" });
  note.append(
    Object.assign(document.createElement("a"), { href: bar.dataset.messages, textContent: text }),
    Object.assign(document.createElement("button"), { className: "link", textContent: "✕", ariaLabel: bar.dataset.dismiss, onclick: () => note.remove() }),
  );
  const notices = document.getElementById("notices");
  notices?.prepend(note);
  notices?.children[3]?.remove();
}

let stale = false, busy = false;

/** However many events come, one refresh is under way at a time, at some moment within the time given. */
async function update(within: number): Promise<void> {
  stale = true;
  if (busy) return;
  for (busy = true; stale; await sleep(Math.max(300, within / 2))) {
    await sleep(Math.random() * within);
    stale = false;
    await insist();
  }
  busy = false;
}

function listen(bar: HTMLElement): void {
  const shows = document.querySelector<HTMLElement>("[data-on]")?.dataset.on;
  let events: EventSource | undefined, connections = 0;
  function connect(): void {
    const stream = (events = new EventSource(`${bar.dataset.events}?board=${shows === "board"}`));
    // Anything may have happened while there was no connection.
    stream.addEventListener("ready", () => void (connections++ > 0 ? update(2000) : shows && update(0)));
    stream.addEventListener("board", (event: MessageEvent<string>) => {
      const { rules, within_ms } = JSON.parse(event.data) as { rules: boolean; within_ms: number };
      if (rules || shows === "board") void update(within_ms);
    });
    stream.addEventListener("message", (event: MessageEvent<string>) => {
      announce(bar, JSON.parse(event.data) as Message);
      if (shows === "message") void update(500);
    });
    stream.addEventListener("error", () => {
      if (stream.readyState === EventSource.CLOSED) setTimeout(() => events === stream && connect(), 5000);
    });
  }
  // A browser allows a site six connections, which tabs in the background must not use up.
  document.addEventListener("visibilitychange", () => {
    events?.close();
    events = undefined;
    if (!document.hidden) connect();
  });
  if (!document.hidden) connect();
}

/** Keeps a contest's clock, board and messages up to date. */
export function followContest(): void {
  const bar = document.querySelector<HTMLElement>("[data-events]");
  if (!bar) return;
  onChange((root) => root.querySelectorAll<HTMLElement>("[data-left-ms]").forEach((clock) => void countDown(clock)));
  listen(bar);
}
