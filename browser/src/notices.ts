// A contest's stream starts with its latest messages. Each is shown on every page until it is dismissed or read.
import { create } from "./dom";

export interface Message {
  id: string;
  problem: string;
  question: string;
  answer: string;
}

const shown = new Set<string>();

function isRead(key: string, text: string): boolean {
  try {
    return localStorage.getItem(key) === text;
  } catch {
    return false;
  }
}

function markRead(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
  } catch {
    // It is then shown again on the next page.
  }
}

function showNotice(bar: HTMLElement, key: string, text: string): void {
  const link = create("a", { href: bar.dataset.messages, textContent: text });
  const dismiss = create("button", { className: "link", textContent: "✕", ariaLabel: bar.dataset.dismiss });
  const notice = create("div", { className: "notice" });
  notice.append(link, dismiss);
  dismiss.addEventListener("click", () => notice.remove());
  notice.addEventListener("click", () => markRead(key, text));
  document.getElementById("notices")?.prepend(notice);
}

/** Reports whether the message is news. On a page that lists the messages it counts as read. */
export function announce(bar: HTMLElement, message: Message, listed: boolean): boolean {
  const text = [message.problem, message.question, message.answer].filter(Boolean).join(" · ");
  const key = `read:${document.body.dataset.user}:${bar.dataset.messages}/${message.id}`;
  if (isRead(key, text) || shown.has(key + text)) return false;
  shown.add(key + text);
  if (listed) {
    markRead(key, text);
  } else {
    showNotice(bar, key, text);
  }
  return true;
}
