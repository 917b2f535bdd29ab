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
    const frame = Object.assign(document.createElement("div"), { className: "copying" });
    const button = Object.assign(document.createElement("button"), { type: "button", className: "plain", textContent: label });
    button.addEventListener("click", () => {
      void copy(pre).then(() => {
        button.textContent = copied;
        setTimeout(() => (button.textContent = label), 1500);
      });
    });
    pre.replaceWith(frame);
    frame.append(pre, button);
  }
}
