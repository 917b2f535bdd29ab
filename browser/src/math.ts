import katex from "katex";
import { create } from "./dom";

document.head.append(create("link", { rel: "stylesheet", href: new URL("katex.css", import.meta.url).href }));

function render(span: HTMLElement, macros: Record<string, string>): void {
  const html = katex.renderToString(span.textContent ?? "", {
    displayMode: span.classList.contains("display"),
    strict: false,
    maxSize: 20,
    macros,
    // A command that KaTeX lacks is then shown by its name, and the rest of its formula is drawn.
    throwOnError: false,
    errorColor: "var(--bad)",
  });
  // The content security policy forbids style attributes, but lets a script set styles. The replacement
  // cannot touch the formula's own text, in which KaTeX escapes quotes.
  span.innerHTML = html.replaceAll(' style="', ' data-style="');
  for (const styled of span.querySelectorAll<HTMLElement>("[data-style]")) {
    styled.style.cssText = styled.dataset.style ?? "";
  }
}

export function renderMaths(root: Element): void {
  // KaTeX keeps here what a formula defines with \gdef, for those after it.
  const macros = {};
  for (const span of root.querySelectorAll<HTMLElement>("span.math")) {
    // It has been drawn already if its region was swapped in while KaTeX was loading.
    if (span.firstElementChild) continue;
    try {
      render(span, macros);
    } catch {
      // TeX that is nested too deeply for KaTeX stays as it was written.
    }
  }
}
