// A box with data-ticks="NAME" ticks or clears all the boxes of that name in its form. It is hidden until it can.
export function tickTogether(): void {
  for (const all of document.querySelectorAll<HTMLInputElement>("input[data-ticks]")) {
    const boxes = all.form?.querySelectorAll<HTMLInputElement>(`input[name="${all.dataset.ticks}"]`) ?? [];
    all.hidden = false;
    all.addEventListener("change", () => {
      for (const box of boxes) box.checked = all.checked;
    });
  }
}
