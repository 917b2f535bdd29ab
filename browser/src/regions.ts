// The server draws every page. A page is kept fresh by fetching it again, and taking over its regions,
// which are the elements marked data-swap.
import { cutOffByRefusal, cutOffSession, restore } from "./cutoff";

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** The header of a request whose answer is only swapped in. The site may then leave out all but the regions. */
export const onlyRegions = { "Quarry-Regions": "true" };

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

/** Reports whether the reader is typing in an element marked data-keep that is this one, or is within it. */
function holdsTyping(element: Element): boolean {
  return [...element.querySelectorAll<HTMLTextAreaElement>("[data-keep] textarea")].some(
    (area) => area.value !== area.defaultValue || area.closest("[data-keep]")?.contains(document.activeElement),
  );
}

/** Replaces all but the children that hold typing. Those are not even moved, which would lose their focus. */
function takeChildren(old: Element, fresh: Element): void {
  const kept = new Map([...old.children].filter(holdsTyping).map((child) => [child.id, child]));
  for (const node of [...old.childNodes]) {
    if (!(node instanceof Element) || kept.get(node.id) !== node) node.remove();
  }
  let last: ChildNode | undefined;
  for (const node of [...fresh.childNodes]) {
    const staying = node instanceof Element ? kept.get(node.id) : undefined;
    if (staying && !staying.hasAttribute("data-keep")) takeChildren(staying, node as Element);
    if (!staying) old.insertBefore(node, last ? last.nextSibling : old.firstChild);
    last = staying ?? node;
  }
}

/** Takes over another copy's regions. The elements themselves stay, and so do their focus and scroll position. */
export function swap(copy: Document): void {
  swaps++;
  for (const fresh of copy.querySelectorAll("[data-swap]")) {
    const old = document.getElementById(fresh.id);
    if (!old || drawn.get(fresh.id) === fingerprint(fresh)) continue;
    drawn.set(fresh.id, fingerprint(fresh));
    copyAttributes(fresh, old);
    takeChildren(old, fresh);
    for (const listener of listeners) listener(old);
  }
}

/** Signing in again changes the token that the page's forms need. */
function takeToken(copy: Document): void {
  const token = copy.querySelector<HTMLInputElement>("input[name=csrf]")?.value;
  if (!token) return;
  for (const input of document.querySelectorAll<HTMLInputElement>("input[name=csrf]")) input.value = token;
}

function isErrorPage(page: Document): boolean {
  return page.querySelector("main.error") !== null;
}

/** A copy that is for someone else, or a refusal, would wipe the reader's results off the page. */
function takeCopy(copy: Document, status: number): void {
  const user = copy.body.dataset.user ?? "";
  if (user !== document.body.dataset.user) return cutOffSession(user);
  const isRefused = [401, 403, 404].includes(status);
  if (isRefused && !isErrorPage(document)) return cutOffByRefusal(copy.getElementById("refusal")?.textContent ?? "");
  if (status === 200) swap(copy);
  takeToken(copy);
  restore();
  // A page that was refused may have come to be allowed.
  if (status === 200 && document.querySelector("main.error [data-retry]")) location.reload();
}

/** Brings the page up to date or cuts it off, and reports whether the site answered. */
export async function refresh(): Promise<boolean> {
  const swapsBefore = swaps;
  try {
    const response = await fetch(location.href, { headers: { ...onlyRegions, "Quarry-Refresh": "true" } });
    const copy = parse(await response.text());
    const isOurs = copy.body.dataset.user !== undefined;
    if (!isOurs || response.status === 429 || response.status >= 500) return false;
    if (swaps !== swapsBefore) return await refresh();
    takeCopy(copy, response.status);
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
