// The contest form lists its problems as lines of text. This gives each a colour picker, which edits its line.

const colourWord = /\s+#[0-9a-f]{6}(?=\s|$)/i;

function setColour(list: HTMLTextAreaElement, index: number, colour: string): void {
  const lines = list.value.split("\n");
  lines[index] = `${(lines[index] ?? "").replace(colourWord, "").trimEnd()} ${colour}`.trimEnd();
  list.value = lines.join("\n");
}

function pickerFor(list: HTMLTextAreaElement, index: number, line: string, noneLabel: string): HTMLElement {
  const slug = line.trim().split(/\s/)[0] ?? "";
  const picker = document.createElement("span");
  const label = picker.appendChild(document.createElement("label"));
  const input = label.appendChild(document.createElement("input"));
  const clear = picker.appendChild(document.createElement("button"));
  input.type = "color";
  label.append(slug);
  clear.type = "button";
  clear.className = "link";
  clear.textContent = "×";
  clear.ariaLabel = `${slug}: ${noneLabel}`;

  const show = (colour: string): void => {
    input.value = colour || "#ffffff";
    clear.hidden = !colour;
    picker.classList.toggle("unset", !colour);
  };
  const choose = (colour: string): void => {
    setColour(list, index, colour);
    show(colour);
  };
  input.addEventListener("input", () => choose(input.value));
  clear.addEventListener("click", () => choose(""));
  show(colourWord.exec(line)?.[0].trim() ?? "");
  return picker;
}

/** Keeps a picker in a box for each problem that its form lists. */
export function offerColours(box: HTMLElement): void {
  const list = box.closest("form")?.querySelector<HTMLTextAreaElement>("[name=sectors]");
  if (!list) return;
  const draw = (): void => {
    box.replaceChildren();
    for (const [index, line] of list.value.split("\n").entries()) {
      const isProblem = /^\s*[^#\s]/.test(line);
      if (isProblem) box.append(pickerFor(list, index, line, box.dataset.none ?? ""));
    }
  };
  list.addEventListener("input", draw);
  draw();
}
