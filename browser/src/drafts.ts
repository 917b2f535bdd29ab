// Drafts live in the browser, by user, problem and language. A stranger's last only as long as the tab.

const user = document.body.dataset.user ?? "";
const prefix = `draft:${user}:`;
const strangersPrefix = "draft::";
/** Holds the drafts for the life of the page, where storage is full or forbidden. */
const fallback = new Map<string, string>();

export function saveDraft(key: string, text: string): void {
  try {
    const storage = user ? localStorage : sessionStorage;
    storage.setItem(prefix + key, text);
    fallback.delete(key);
  } catch {
    fallback.set(key, text);
  }
}

/** What was typed in this tab before signing in becomes the user's, unless they have a draft already. */
export function loadDraft(key: string): string | undefined {
  try {
    const unclaimed = sessionStorage.getItem(strangersPrefix + key);
    if (!user) return fallback.get(key) ?? unclaimed ?? undefined;
    if (unclaimed !== null && localStorage.getItem(prefix + key) === null) saveDraft(key, unclaimed);
    sessionStorage.removeItem(strangersPrefix + key);
    return fallback.get(key) ?? localStorage.getItem(prefix + key) ?? undefined;
  } catch {
    return fallback.get(key);
  }
}

export function onDraftElsewhere(listener: (key: string, text: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(prefix) && newValue !== null) listener(key.slice(prefix.length), newValue);
  });
}

export function forgetDrafts(): void {
  sessionStorage.clear();
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(prefix)) localStorage.removeItem(key);
  }
}
