// A live page is cut off when the site will no longer draw it for its reader: they have been signed out, or have lost
// the right to it. It then says so and stops looking live, and keeps whatever has been typed into it.
import { create } from "./dom";

const listeners: (() => void)[] = [];
let cause: "session" | "refusal" | undefined;

export const isCutOff = (): boolean => cause !== undefined;
/** The browser no longer has the session that the page was drawn for. */
export const isSessionGone = (): boolean => cause === "session";

/** Calls a function when the page is cut off, and when it is no longer. */
export function onCutOffChange(listener: () => void): void {
  listeners.push(listener);
}

function setCause(next: typeof cause, ...content: (Node | string)[]): void {
  const note = document.getElementById("cut-off");
  if (!note || (next === undefined && cause === undefined)) return;
  note.replaceChildren(...content);
  note.hidden = next === undefined;
  document.documentElement.classList.toggle("cut-off", next !== undefined);
  const hasChanged = cause !== next;
  cause = next;
  if (hasChanged) for (const listener of listeners) listener();
}

/** Takes the user whom the browser is now, or "" for nobody. */
export function cutOffSession(user: string): void {
  const words = document.getElementById("cut-off")?.dataset ?? {};
  if (user === "") {
    const href = `/login?next=${encodeURIComponent(location.pathname + location.search)}`;
    setCause("session", `${words.signedOut} `, create("a", { href, target: "_blank", textContent: words.signIn }));
  } else {
    setCause("session", words.otherUser ?? "");
  }
}

export function cutOffByRefusal(reason: string): void {
  setCause("refusal", `${reason} ${document.getElementById("cut-off")?.dataset.refused}`);
}

export function restore(): void {
  setCause(undefined);
}
