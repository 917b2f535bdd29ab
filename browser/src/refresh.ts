import { localiseTimes } from "./times";

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Replaces an element with its namesake on a new copy of this page. It reports whether it could. */
export async function refresh(id: string): Promise<boolean> {
  const response = await fetch(location.href).catch(() => undefined);
  if (!response?.ok) return false;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
  if (!fresh) return false;
  localiseTimes(fresh);
  const old = document.getElementById(id), scrolled = old?.scrollLeft ?? 0;
  old?.replaceWith(fresh);
  fresh.scrollLeft = scrolled;
  return true;
}

/** Refreshes an element for as long as its data-poll gives the milliseconds to wait. */
export async function poll(id: string): Promise<void> {
  for (let wait; (wait = document.getElementById(id)?.dataset.poll); ) {
    await sleep(Number(wait));
    if (!document.hidden) await refresh(id);
  }
}
