import katex from "katex";
import { create } from "./dom";

document.head.append(create("link", { rel: "stylesheet", href: new URL("katex.css", import.meta.url).href }));

function render(span: HTMLElement): void {
  const html = katex.renderToString(span.textContent ?? "", {
    displayMode: span.classList.contains("display"),
    strict: false,
    maxSize: 20,
  });
  // The content security policy forbids style attributes, but lets a script set styles. The replacement
  // cannot touch the formula's own text, in which KaTeX escapes quotes.
  span.innerHTML = html.replaceAll(' style="', ' data-style="');
  for (const styled of span.querySelectorAll<HTMLElement>("[data-style]")) {
    styled.style.cssText = styled.dataset.style ?? "";
  }
}

export function renderMaths(root: Element): void {
  for (const span of root.querySelectorAll<HTMLElement>("span.math")) {
    try {
      render(span);
    } catch {
      // TeX that cannot be rendered stays as it was written.
    }
  }
}
