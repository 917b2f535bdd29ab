import katex from "katex";

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("katex.css", import.meta.url).href }));

/** TeX that cannot be rendered stays as it was written. */
export function renderMaths(root: Element): void {
  for (const span of root.querySelectorAll<HTMLElement>("span.math")) {
    try {
      const html = katex.renderToString(span.textContent ?? "", { displayMode: span.classList.contains("display"), strict: false, maxSize: 20 });
      // The content security policy forbids style attributes, but lets a script set styles. KaTeX escapes the quotes in text.
      span.innerHTML = html.replaceAll(' style="', ' data-style="');
      for (const styled of span.querySelectorAll<HTMLElement>("[data-style]")) styled.style.cssText = styled.dataset.style ?? "";
    } catch {
      continue;
    }
  }
}
