import { LanguageSupport, StreamLanguage, type StreamParser } from "@codemirror/language";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { create } from "./dom";

function legacy(parser: StreamParser<unknown>): LanguageSupport {
  return new LanguageSupport(StreamLanguage.define(parser));
}

const cpp = async (): Promise<LanguageSupport> => (await import("@codemirror/lang-cpp")).cpp();

const loaders: Record<string, () => Promise<LanguageSupport>> = {
  c: cpp,
  cpp,
  csharp: async () => legacy((await import("@codemirror/legacy-modes/mode/clike")).csharp),
  go: async () => (await import("@codemirror/lang-go")).go(),
  java: async () => (await import("@codemirror/lang-java")).java(),
  javascript: async () => (await import("@codemirror/lang-javascript")).javascript(),
  kotlin: async () => legacy((await import("@codemirror/legacy-modes/mode/clike")).kotlin),
  pascal: async () => legacy((await import("@codemirror/legacy-modes/mode/pascal")).pascal),
  python: async () => (await import("@codemirror/lang-python")).python(),
  rust: async () => (await import("@codemirror/lang-rust")).rust(),
};

/** Gives nothing for a syntax that we do not know, or cannot fetch. */
export async function loadSyntax(name: string): Promise<LanguageSupport | undefined> {
  return loaders[name]?.().catch(() => undefined);
}

const maxHighlighted = 200_000;

function coloured(text: string, className: string): Node | string {
  return className ? create("span", { className, textContent: text }) : text;
}

/** Colours a listing, which has either bare text or an element per line. */
export async function highlight(pre: HTMLElement): Promise<void> {
  const code = pre.textContent ?? "";
  const support = await loadSyntax(pre.dataset.syntax ?? "");
  if (!support || code.length > maxHighlighted) return;
  const lines = [...pre.children];
  if (lines.length === 0) pre.replaceChildren();
  for (const line of lines) line.replaceChildren();

  let lineIndex = 0;
  const write = (piece: Node | string): void => (lines[lineIndex] ?? pre).append(piece);
  const putText = (text: string, className: string): void => write(coloured(text, className));
  const putBreak = (): void => {
    write("\n");
    lineIndex++;
  };
  highlightCode(code, support.language.parser.parse(code), classHighlighter, putText, putBreak);
}
