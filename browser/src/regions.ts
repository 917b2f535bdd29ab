// The server draws every page. A page is kept fresh by fetching it again, and taking over its regions,
// which are the elements marked data-swap.

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

const listeners: ((root: Element) => void)[] = [];
/** What the server last sent for each region, so that one which has not changed keeps its state. */
const drawn = new Map<string, string>();
for (const region of document.querySelectorAll("[data-swap]")) drawn.set(region.id, fingerprint(region));

/** Leaves out the link back to the page, which changes with its query, and the forms' ID, which always does. */
function fingerprint(region: Element): string {
  return region.outerHTML.replace(/name="(next|form_id)" value="[^"]*"/g, "");
}

/** Calls a function with the page now, and with each region that is swapped in. */
export function onChange(listener: (root: Element) => void): void {
  listeners.push(listener);
  listener(document.body);
}

export function parse(html: string): Document {
  return new DOMParser().parseFromString(html, "text/html");
}

/** Counts the swaps, so that a copy which was fetched before the latest can be thrown away. */
let swaps = 0;

function copyAttributes(from: Element, to: Element): void {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) to.setAttribute(name, value);
}

/** Takes over another copy's regions. The elements themselves stay, and so do their focus and scroll position. */
export function swap(copy: Document): void {
  swaps++;
  for (const fresh of copy.querySelectorAll("[data-swap]")) {
    const old = document.getElementById(fresh.id);
    if (!old || drawn.get(fresh.id) === fingerprint(fresh)) continue;
    drawn.set(fresh.id, fingerprint(fresh));
    copyAttributes(fresh, old);
    old.replaceChildren(...fresh.childNodes);
    for (const listener of listeners) listener(old);
  }
}

/** Brings the page up to date, and reports whether it could. */
export async function refresh(): Promise<boolean> {
  const swapsBefore = swaps;
  try {
    const response = await fetch(location.href, { headers: { "Quarry-Refresh": "true" } });
    const copy = parse(await response.text());
    // A copy for a reader who has been signed out meanwhile would wipe their results off the page.
    if (!response.ok || copy.body.dataset.user !== document.body.dataset.user) return false;
    if (swaps !== swapsBefore) return await refresh();
    swap(copy);
    return true;
  } catch {
    return false;
  }
}

/** Refreshes as soon as the site can be reached. */
export async function refreshWhenReachable(): Promise<void> {
  let wait = 1000;
  while (!(await refresh())) {
    await sleep(wait);
    wait = Math.min(2 * wait, 20_000);
  }
}
