// What is typed into the text area of an element marked data-keep outlasts a refresh of its region, and a visit to
// another page, until its form is sent.
import { loadDraft, saveDraft } from "./drafts";
import { onChange } from "./regions";

const keptAreas = "[data-keep] textarea";

function keyOf(area: HTMLTextAreaElement): string {
  return `typed${area.form?.getAttribute("action")}`;
}

function restore(area: HTMLTextAreaElement): void {
  const typed = loadDraft(keyOf(area));
  if (!typed || area.value !== area.defaultValue) return;
  area.value = typed;
  area.closest("details")?.setAttribute("open", "");
}

export function keepTyping(): void {
  onChange((root) => root.querySelectorAll<HTMLTextAreaElement>(keptAreas).forEach(restore));
  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLTextAreaElement && target.matches(keptAreas)) saveDraft(keyOf(target), target.value);
  });
  document.addEventListener("submit", ({ target }) => {
    const area = target instanceof HTMLFormElement && target.querySelector<HTMLTextAreaElement>(keptAreas);
    if (area) saveDraft(keyOf(area), "");
  });
}
