// A contest's stream starts with its latest messages. Each is shown on every page until it is dismissed or read.
import { create } from "./dom";

export interface Message {
  id: string;
  problem: string;
  label: string;
  question: string;
  answer: string;
  public: boolean;
}

/** What each message said when it was last heard of, by its ID. */
const heard = new Map<string, string>();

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

function showNotice(bar: HTMLElement, id: string, key: string, text: string): void {
  const link = create("a", { href: bar.dataset.messages, textContent: text });
  const dismiss = create("button", { className: "link", textContent: "✕", ariaLabel: bar.dataset.dismiss });
  const notice = create("div", { className: "notice", id: `notice-${id}` });
  notice.append(link, dismiss);
  dismiss.addEventListener("click", () => notice.remove());
  notice.addEventListener("click", () => markRead(key, text));
  document.getElementById("notices")?.prepend(notice);
}

function mayPopUp(bar: HTMLElement, message: Message): boolean {
  return bar.dataset.popUps === "all" || (bar.dataset.popUps === "public" && message.public);
}

/** Reports whether the message is news to this page. On a page that lists the messages it counts as read. */
export function announce(bar: HTMLElement, message: Message, listed: boolean): boolean {
  const text = [message.label || message.problem, message.question, message.answer].filter(Boolean).join(" · ");
  const key = `read:${document.body.dataset.user}:${bar.dataset.messages}/${message.id}`;
  const state = `${message.public} ${text}`;
  if (heard.get(message.id) === state) return false;
  withdraw(message.id);
  heard.set(message.id, state);
  if (listed) {
    markRead(key, text);
  } else if (mayPopUp(bar, message) && !isRead(key, text)) {
    showNotice(bar, message.id, key, text);
  }
  return true;
}

export function withdraw(id: string): void {
  heard.delete(id);
  document.getElementById(`notice-${id}`)?.remove();
}

export function clearNotices(): void {
  for (const id of [...heard.keys()]) withdraw(id);
}
