// Loaded only by pages that have maths.
import katex from "katex";
import "katex/dist/katex.css";

for (const span of document.querySelectorAll<HTMLElement>("span.math")) {
  const tex = span.textContent ?? "";
  try {
    katex.render(tex, span, { displayMode: span.classList.contains("display"), strict: false, maxSize: 20 });
  } catch {
    span.textContent = tex;
  }
}
