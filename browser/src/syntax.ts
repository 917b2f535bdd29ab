import { LanguageSupport, StreamLanguage } from "@codemirror/language";
import { classHighlighter, highlightCode } from "@lezer/highlight";

const cpp = async (): Promise<LanguageSupport> => (await import("@codemirror/lang-cpp")).cpp();

const loaders: Record<string, () => Promise<LanguageSupport>> = {
  c: cpp,
  cpp,
  csharp: async () => new LanguageSupport(StreamLanguage.define((await import("@codemirror/legacy-modes/mode/clike")).csharp)),
  go: async () => (await import("@codemirror/lang-go")).go(),
  java: async () => (await import("@codemirror/lang-java")).java(),
  javascript: async () => (await import("@codemirror/lang-javascript")).javascript(),
  kotlin: async () => new LanguageSupport(StreamLanguage.define((await import("@codemirror/legacy-modes/mode/clike")).kotlin)),
  pascal: async () => new LanguageSupport(StreamLanguage.define((await import("@codemirror/legacy-modes/mode/pascal")).pascal)),
  python: async () => (await import("@codemirror/lang-python")).python(),
  rust: async () => (await import("@codemirror/lang-rust")).rust(),
};

/** Gives nothing for a syntax that we do not know, or cannot fetch. */
export async function loadSyntax(name: string): Promise<LanguageSupport | undefined> {
  return loaders[name]?.().catch(() => undefined);
}

const maxHighlighted = 200_000;

/** Colours a listing, which has either bare text or an element per line. */
export async function highlight(pre: HTMLElement): Promise<void> {
  const code = pre.textContent ?? "", support = await loadSyntax(pre.dataset.syntax ?? "");
  if (!support || code.length > maxHighlighted) return;
  const lines = [...pre.children], lineOf = (n: number): Element => lines[n] ?? pre;
  let n = 0;
  (lines.length > 0 ? lines : [pre]).forEach((line) => line.replaceChildren());
  highlightCode(
    code,
    support.language.parser.parse(code),
    classHighlighter,
    (text, className) => lineOf(n).append(className ? Object.assign(document.createElement("span"), { className, textContent: text }) : text),
    () => lineOf(n++).append("\n"),
  );
}
