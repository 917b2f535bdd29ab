// The problem editor. Its forms work without this script. With it they are sent in the background, so that a
// refusal leaves all that was typed or chosen where it is.
import { find } from "./dom";
import { DraftForm } from "./draftform";
import { takeImages } from "./images";
import { sleep } from "./regions";

const newsInterval = 3000;

/** Shows what a co-setter has changed since the page was drawn. */
async function followNews(address: string): Promise<void> {
  const notice = find(document.body, "#news");
  for (;;) {
    await sleep(newsInterval);
    if (document.hidden) continue;
    const response = await fetch(address, { redirect: "manual" }).catch(() => undefined);
    if (response?.status !== 200) continue;
    const news = await response.text();
    if (find(notice, "span").textContent !== news) find(notice, "span").textContent = news;
    notice.hidden = false;
  }
}

/** Gives the line that an address ends in, as #L12 does, if it is this page's. */
function lineOnThisPage(address: URL): number | undefined {
  const isHere = address.pathname === location.pathname && samePath(address);
  const line = /^#L(\d+)$/.exec(address.hash)?.[1];
  return isHere && line ? Number(line) : undefined;
}

function samePath(address: URL): boolean {
  return address.searchParams.get("path") === new URL(location.href).searchParams.get("path");
}

function followLinks(forms: DraftForm[]): void {
  const goTo = (line: number): void => forms.forEach((form) => form.editor?.goTo(line));
  const first = lineOnThisPage(new URL(location.href));
  if (first) goTo(first);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || link.target) return;
    const line = lineOnThisPage(new URL(link.href));
    const saving = forms.find((form) => form.isAboutToSave);
    if (line) {
      event.preventDefault();
      goTo(line);
    } else if (saving) {
      // The next page is to show what has just been typed.
      event.preventDefault();
      void saving.save().then((isSaved) => isSaved && location.assign(link.href));
    }
  });
}

export function openSetting(bar: HTMLElement): void {
  const forms: DraftForm[] = [];
  for (const element of document.querySelectorAll<HTMLFormElement>("form[data-edit]")) {
    const followed = forms.find((form) => form.element.id === element.dataset.follows);
    forms.push(new DraftForm(element, bar.dataset, followed));
  }
  const text = forms.find((form) => form.element.id === "document");
  const images = forms.find((form) => form.element.id === "images");
  if (text && images) takeImages(text, images);
  followLinks(forms);
  addEventListener("beforeunload", (event) => {
    if (forms.some((form) => form.wouldLoseWork)) event.preventDefault();
  });
  // A reload is not to say again that something has been saved.
  const address = new URL(location.href);
  for (const name of ["saved", "made", "count", "left_out", "left_out_count"]) address.searchParams.delete(name);
  history.replaceState(null, "", address);

  document.documentElement.classList.add("editing");
  void followNews(bar.dataset.news ?? "");
}
