import { create } from "./dom";
import { sleep } from "./regions";

async function copy(pre: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(pre.textContent ?? "");
  } catch {
    // A site on plain HTTP, as a contest hall's often is, has no clipboard API.
    getSelection()?.selectAllChildren(pre);
    document.execCommand("copy");
    getSelection()?.removeAllRanges();
  }
}

export function addCopyButtons(root: Element): void {
  const { copy: label = "", copied = "" } = document.body.dataset;
  for (const pre of root.querySelectorAll<HTMLElement>("pre.copyable")) {
    const frame = create("div", { className: "copying" });
    const button = create("button", { type: "button", className: "plain", textContent: label });
    button.addEventListener("click", async () => {
      await copy(pre);
      button.textContent = copied;
      await sleep(1500);
      button.textContent = label;
    });
    pre.replaceWith(frame);
    frame.append(pre, button);
  }
}
