import katex from "katex";

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("katex.css", import.meta.url).href }));

export function renderMaths(root: Element): void {
  for (const span of root.querySelectorAll<HTMLElement>("span.math")) {
    const tex = span.textContent ?? "";
    try {
      katex.render(tex, span, { displayMode: span.classList.contains("display"), strict: false, maxSize: 20 });
    } catch {
      span.textContent = tex;
    }
  }
}
