// Drafts live in the browser, by user, problem and language. Where storage is full or forbidden, they last as long as the page.

const prefix = (user: string): string => `draft:${user}:`;
const user = document.body.dataset.user ?? "";
const fallback = new Map<string, string>();

export function saveDraft(key: string, text: string): void {
  try {
    localStorage.setItem(prefix(user) + key, text);
  } catch {
    fallback.set(key, text);
  }
}

/** What someone typed before signing in becomes theirs, unless they have a draft already. */
export function loadDraft(key: string): string | undefined {
  try {
    const unclaimed = localStorage.getItem(prefix("") + key);
    if (user && unclaimed !== null && localStorage.getItem(prefix(user) + key) === null) {
      localStorage.removeItem(prefix("") + key);
      saveDraft(key, unclaimed);
    }
    return fallback.get(key) ?? localStorage.getItem(prefix(user) + key) ?? undefined;
  } catch {
    return fallback.get(key);
  }
}

export function forgetDrafts(): void {
  for (const key of Object.keys(localStorage)) if (key.startsWith(prefix(user))) localStorage.removeItem(key);
}
