import { refresh, sleep } from "./refresh";

/** Counts down from what the server said was left, so the reader's own clock does not matter. */
async function countDown(): Promise<void> {
  for (let clock; (clock = document.querySelector<HTMLElement>("[data-left-ms]")); ) {
    const end = performance.now() + Number(clock.dataset.leftMs);
    for (let left; clock.isConnected && (left = end - performance.now()) > 0; await sleep((left % 1000) + 1)) {
      const s = Math.floor(left / 1000), two = (n: number): string => String(n % 60).padStart(2, "0");
      clock.textContent = `${Math.floor(s / 3600)}:${two(Math.floor(s / 60))}:${two(s)}`;
    }
    if (!clock.isConnected) continue;
    await sleep(Math.random() * 1000); // a hall must not ask all at once
    while (!(await refreshAll(["contest-state", "live"]))) await sleep(3000);
  }
}

async function refreshAll(ids: string[]): Promise<boolean> {
  const done = await Promise.all(ids.filter((id) => document.getElementById(id)).map(refresh));
  return done.every(Boolean);
}

interface Message {
  problem: string;
  question: string;
  answer: string;
}

function announce(bar: HTMLElement, message: Message): void {
  const note = document.createElement("a");
  note.className = "notice";
  note.href = bar.dataset.messages ?? "";
  note.textContent = [message.problem, message.question, message.answer].filter(Boolean).join(" · ");
  const notices = document.getElementById("notices");
  notices?.prepend(note);
  notices?.children[3]?.remove();
}

/** Keeps a contest's clock, board and messages up to date. */
export function followContest(): void {
  const bar = document.querySelector<HTMLElement>("[data-events]");
  if (!bar) return;
  void countDown();
  const live = document.getElementById("live")?.dataset.on;
  const stale = new Set<string>();
  let busy = false;
  // However many events come, one refresh is under way at a time.
  async function update(ids: string[], within: number): Promise<void> {
    ids.forEach((id) => stale.add(id));
    if (busy) return;
    for (busy = true; stale.size > 0; await sleep(Math.max(300, within / 2))) {
      await sleep(Math.random() * within);
      const due = [...stale];
      stale.clear();
      await refreshAll(due);
    }
    busy = false;
  }
  let events: EventSource | undefined, connections = 0;
  function connect(): void {
    events = new EventSource(bar?.dataset.events ?? "");
    // Anything may have happened while the connection was down.
    events.addEventListener("ready", () => void (connections++ > 0 ? update(["contest-state", "live"], 2000) : update(["live"], 0)));
    events.addEventListener("board", (event: MessageEvent<string>) => {
      const { rules, within_ms } = JSON.parse(event.data) as { rules: boolean; within_ms: number };
      if (rules || live === "board") void update(rules ? ["contest-state", "live"] : ["live"], within_ms);
    });
    events.addEventListener("message", (event: MessageEvent<string>) => {
      if (bar) announce(bar, JSON.parse(event.data) as Message);
      if (live === "message") void update(["live"], 500);
    });
    events.addEventListener("error", () => {
      if (events?.readyState === EventSource.CLOSED) setTimeout(() => events?.readyState === EventSource.CLOSED && connect(), 5000);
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
