import { autocompletion, closeBrackets, closeBracketsKeymap, completeAnyWord } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, drawSelection, EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers, type DecorationSet } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { loadSyntax } from "./syntax";

const setFaults = StateEffect.define<DecorationSet>();

/** The lines that a compiler has named. They move with edits. */
const faults = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, transaction) => transaction.effects.find((effect) => effect.is(setFaults))?.value ?? marks.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export interface EditorOptions {
  label: string;
  /** Lets the editor's style sheets through the content security policy. */
  nonce: string;
  /** Translations of CodeMirror's own words. */
  phrases: Record<string, string>;
  onEdit: (text: string) => void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly shared: Extension;
  private syntax = new Compartment();

  constructor(after: Element, options: EditorOptions) {
    this.shared = [
      EditorView.cspNonce.of(options.nonce),
      EditorView.contentAttributes.of({ "aria-label": options.label, tabindex: "0" }),
      EditorState.phrases.of(options.phrases),
      EditorState.allowMultipleSelections.of(true),
      EditorView.updateListener.of((update) => update.docChanged && options.onEdit(this.text)),
      lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), drawSelection(), highlightSelectionMatches(), syntaxHighlighting(classHighlighter),
      history(), indentOnInput(), bracketMatching(), closeBrackets(), faults,
      // Only when asked for: a list that opens by itself would take Enter at the end of a line.
      autocompletion({ activateOnTyping: false, override: [completeAnyWord] }),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...searchKeymap, ...historyKeymap, indentWithTab]),
    ];
    this.view = new EditorView({ extensions: this.shared });
    after.after(this.view.dom);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts on another text, with a history of its own. */
  open(text: string, syntax: string): void {
    const compartment = (this.syntax = new Compartment());
    this.view.setState(EditorState.create({ doc: text, extensions: [this.shared, indentUnit.of(syntax === "go" ? "\t" : "    "), compartment.of([])] }));
    void loadSyntax(syntax).then((support) => support && compartment === this.syntax && this.view.dispatch({ effects: compartment.reconfigure(support) }));
  }

  /** Replaces the text, in a way that can be undone. */
  replace(text: string): void {
    if (text !== this.text) this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, annotations: isolateHistory.of("full") });
  }

  private startOf(line: number): number {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(line, 1), doc.lines)).from;
  }

  goTo(line: number): void {
    this.view.dispatch({ selection: { anchor: this.startOf(line) }, scrollIntoView: true });
    this.view.focus();
  }

  mark(lines: number[]): void {
    const marks = [...new Set(lines)].map((line) => Decoration.line({ class: "cm-faulty" }).range(this.startOf(line)));
    this.view.dispatch({ effects: setFaults.of(Decoration.set(marks, true)) });
  }
}
