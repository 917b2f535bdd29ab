import type { Editor } from "./editor";
import { onChange } from "./regions";

/** The link to the line that failing inputs reach. It has the source that it speaks of. */
const lineLink = "#failing-line a[data-line]";

/** Gives the line that a link names, unless the editor has come to hold another program. */
function lineIn(editor: Editor, link: HTMLElement | null): number | undefined {
  const source = link?.dataset.source?.replace(/\r\n?/g, "\n");
  return source === editor.text ? Number(link?.dataset.line) : undefined;
}

/** Marks a try's failing line in the editor. Once the program is edited, the link leads to the try's own page. */
export function followFailingLine(editor: Editor): void {
  onChange((region) => {
    const line = lineIn(editor, region.querySelector<HTMLElement>(lineLink));
    if (line) editor.mark([line]);
  });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest<HTMLElement>(lineLink) : null;
    const line = lineIn(editor, link);
    if (!line) return;
    event.preventDefault();
    editor.goTo(line);
  });
}
