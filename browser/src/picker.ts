// The contest form lists its problems as lines of text. This finds a problem by its title, and adds its line.
import { create, find } from "./dom";

interface Choice {
  slug: string;
  title: string;
}

function isListed(list: HTMLTextAreaElement, slug: string): boolean {
  return list.value.split("\n").some((line) => line.trim().split(/\s/)[0] === slug);
}

function itemFor(list: HTMLTextAreaElement, choice: Choice): HTMLElement {
  const button = create("button", { type: "button", className: "link", value: choice.slug });
  button.textContent = `+ ${choice.title} (${choice.slug})`;
  button.disabled = isListed(list, choice.slug);
  button.addEventListener("click", () => {
    list.value = `${list.value.trimEnd()}\n${choice.slug}\n`.trimStart();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const item = create("li", {});
  item.append(button);
  return item;
}

/** Shows the search box of a form that has a list of problems. */
export function offerProblems(picker: HTMLElement): void {
  const list = picker.closest("form")?.querySelector<HTMLTextAreaElement>("[name=sectors]");
  if (!list) return;
  const search = find<HTMLInputElement>(picker, "input");
  const results = find(picker, "ul");
  const say = (text = ""): void => results.replaceChildren(create("li", { textContent: text }));

  const look = async (words: string): Promise<void> => {
    const response = await fetch(`/setting/choices?${new URLSearchParams({ search: words })}`);
    const choices = (await response.json()) as Choice[];
    if (search.value.trim() !== words) return; // More has been typed meanwhile.
    results.replaceChildren(...choices.map((choice) => itemFor(list, choice)));
    if (choices.length === 0) say(picker.dataset.none);
  };
  let pause: number | undefined;
  search.addEventListener("input", () => {
    clearTimeout(pause);
    const words = search.value.trim();
    if (!words) {
      results.replaceChildren();
      return;
    }
    pause = window.setTimeout(() => look(words).catch(() => say(picker.dataset.failed)), 200);
  });
  // Enter would save the form.
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) event.preventDefault();
  });
  list.addEventListener("input", () => {
    for (const button of results.querySelectorAll("button")) button.disabled = isListed(list, button.value);
  });
  picker.hidden = false;
}
