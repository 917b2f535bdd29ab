import type { DraftForm } from "./draftform";

function markup(format: string | undefined, path: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return format === "tex" ? `\\includegraphics{${name}}` : `![](${name})`;
}

/** Sends the images that are pasted or dropped on a document's text, and shows them where the cursor is. */
export function takeImages(text: DraftForm, images: DraftForm): void {
  const area = text.element.querySelector("textarea");
  if (!area) return;

  const send = async (file: File): Promise<void> => {
    const body = new FormData(images.element);
    body.set("images", file);
    const path = (await images.post(body))?.address.searchParams.get("made");
    if (!path) return;
    area.setRangeText(markup(text.element.dataset.format, path), area.selectionEnd, area.selectionEnd, "end");
    text.noteEdit();
  };
  const take = async (event: Event, transfer: DataTransfer | null): Promise<void> => {
    const files = [...(transfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    for (const file of files) await send(file);
  };
  area.addEventListener("paste", (event) => {
    // A word processor puts a picture of what was copied beside its text.
    if (!event.clipboardData?.getData("text/plain")) void take(event, event.clipboardData);
  });
  area.addEventListener("drop", (event) => void take(event, event.dataTransfer));
  area.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
