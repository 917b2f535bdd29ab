import { post, type Trouble } from "./background";
import { find } from "./dom";
import { loadDraft, onDraftElsewhere, saveDraft } from "./drafts";
import { Editor, parsePhrases } from "./editor";
import { followFailingLine } from "./failingline";
import { onChange } from "./regions";
import { SizeMeter } from "./sizes";
import { FileOpener } from "./sourcefile";

/** The extension by which the site knows a language, for files that have another. */
const usualExtensions: Record<string, string> = {
  ".cc": ".cpp",
  ".cxx": ".cpp",
  ".mjs": ".js",
  ".pp": ".pas",
  ".dpr": ".pas",
};

/** How many milliseconds must pass before the same program counts as a new submission. */
const repeatAfter = 5000;

/** The links in a compiler's message, such as #L12. */
const lineLinks = '#result a[href^="#L"]';

function lineOf(link: Element): number {
  return Number(link.getAttribute("href")?.slice("#L".length));
}

/** Gives the selector of the button that a key presses, if it is a shortcut. */
function shortcutButton(event: KeyboardEvent): string | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.repeat || event.isComposing) return undefined;
  if (event.key !== "Enter" && event.key !== "'") return undefined;
  if (event.target instanceof Element && event.target.closest("#own")) return "#own button";
  return event.key === "Enter" ? "#submit" : "#run";
}

class Workspace {
  private readonly editor: Editor;
  private readonly files: FileOpener;
  /** There is none where stars do not count. */
  private readonly meter?: SizeMeter;
  private readonly languages: HTMLSelectElement;
  /** The form's plain text area, which the editor replaces. */
  private readonly area: HTMLTextAreaElement;
  /** The source that the page came with. It is shown until its language has a draft. */
  private readonly fromPage: { language: string; text: string };
  private lastSent?: string;
  private savesDrafts = true;

  constructor(private readonly form: HTMLFormElement) {
    this.languages = find(form, "select[name=language]");
    this.area = find(form, "textarea[name=source]");
    this.fromPage = {
      language: this.languages.querySelector<HTMLOptionElement>("[selected]")?.value ?? "",
      text: this.area.defaultValue,
    };
    const meter = form.querySelector<HTMLElement>("#size");
    this.editor = new Editor(this.area, {
      label: this.area.ariaLabel ?? "",
      nonce: form.dataset.nonce ?? "",
      phrases: parsePhrases(form.dataset.phrases ?? ""),
      hasCosts: meter !== null,
      onEdit: (text) => {
        this.save(text);
        this.meter?.refresh();
      },
    });
    if (meter) {
      this.meter = new SizeMeter(form, meter, {
        text: () => this.editor.text,
        onCosts: (lines, title) => this.editor.showCosts(lines, title),
      });
    }
    this.files = new FileOpener(form, {
      onText: (fileName, text) => this.takeFile(fileName, text),
      onTrouble: (trouble) => this.showTrouble(trouble),
    });
    this.area.hidden = true;
    this.restore();
    this.listenToForm();
    this.followResults();
    followFailingLine(this.editor);
  }

  private draftKey(language: string): string {
    return `${this.form.dataset.draft}/${language}`;
  }

  /** The key under which the language last edited is kept, among the drafts. */
  private get lastLanguageKey(): string {
    return this.draftKey("");
  }

  /** What the page says of the chosen language: its starter, syntax, extension and facts. */
  private get chosen(): DOMStringMap {
    return this.languages.selectedOptions[0]?.dataset ?? {};
  }

  private save(text: string): void {
    if (!this.savesDrafts) return;
    saveDraft(this.draftKey(this.languages.value), text);
    saveDraft(this.lastLanguageKey, this.languages.value);
  }

  /** Puts text in the editor that is not to become the draft until it is edited. */
  private showWithoutSaving(text: string): void {
    this.savesDrafts = false;
    this.editor.replace(text);
    this.savesDrafts = true;
  }

  /**
   * Fills the editor as the page opens. A draft comes first. An attempt that is reopened, or text typed
   * before this script loaded, goes over it and can be undone.
   */
  private restore(): void {
    const url = new URL(location.href);
    const reopened = url.searchParams.get("from");
    const typed = this.area.value !== this.area.defaultValue;
    const lastLanguage = loadDraft(this.lastLanguageKey) ?? "";
    if (!typed) {
      const pageDecides = reopened || url.searchParams.has("language");
      const offered = [...this.languages.options].some((option) => option.value === lastLanguage);
      this.languages.value = offered && !pageDecides ? lastLanguage : this.fromPage.language;
    }
    this.switchLanguage();
    if (typed) this.editor.replace(this.area.value);
    if (reopened) {
      this.showWithoutSaving(this.area.value);
      // A reload is to show the attempt's result, but not to put its source over the draft again.
      url.searchParams.delete("from");
      url.searchParams.set("try", reopened);
      history.replaceState(null, "", url);
    }
  }

  private switchLanguage(): void {
    const language = this.languages.value;
    const { starter = "", syntax = "", facts = "" } = this.chosen;
    const withoutDraft = language === this.fromPage.language ? this.fromPage.text : starter;
    this.editor.open(loadDraft(this.draftKey(language)) ?? withoutDraft, syntax);
    find(this.form, "#language-facts").textContent = facts;
    this.meter?.refresh();
    this.files.forget();
  }

  private startOver(): void {
    this.editor.replace(this.chosen.starter ?? "");
    this.files.forget();
  }

  /** Puts a file's text in the editor, under the language that its name suggests. */
  private takeFile(fileName: string, text: string): void {
    const given = /\.\w+$/.exec(fileName.toLowerCase())?.[0] ?? "";
    const extension = usualExtensions[given] ?? given;
    const language = [...this.languages.options].find((option) => option.dataset.extension === extension);
    if (language && this.chosen.extension !== extension) {
      language.selected = true;
      this.switchLanguage();
    }
    this.editor.replace(text);
  }

  /** With no trouble, it clears the last. */
  private showTrouble(trouble?: Trouble): void {
    const note = find(this.form, "#trouble");
    note.hidden = !trouble;
    note.textContent = trouble?.text ?? "";
    find(this.form, "#signed-out").hidden = !trouble?.signedOut;
  }

  private async submit(button: HTMLElement | null): Promise<void> {
    if (this.form.ariaBusy) return;
    this.form.ariaBusy = "true";
    // Someone who chooses a file and submits at once means that file, and not what the editor had before.
    if (await this.files.settled()) await this.send(button);
    this.form.ariaBusy = null;
  }

  private async send(button: HTMLElement | null): Promise<void> {
    const body = new FormData(this.form, button);
    if (!body.has("print")) this.lastSent = this.editor.text;
    // It goes as a file, since a browser changes the line ends of a text field.
    body.set("source", new Blob([this.editor.text]), "source");
    const trouble = await post(this.form, body, this.form.dataset.offline ?? "");
    this.showTrouble(trouble);
    if (!trouble && !body.has("run")) setTimeout(() => this.renewNonce(), repeatAfter);
  }

  /** With the same nonce, the same program is the same submission. That covers a double click, and a retry. */
  private renewNonce(): void {
    const nonce = find<HTMLInputElement>(this.form, "[name=nonce]");
    nonce.value = crypto.getRandomValues(new Uint32Array(4)).join();
  }

  private listenToForm(): void {
    this.languages.addEventListener("change", () => this.switchLanguage());
    find(this.form, "#reset").addEventListener("click", () => this.startOver());
    // What is written in another tab shows here too, so that neither undoes the other's work.
    onDraftElsewhere((key, text) => {
      if (key === this.draftKey(this.languages.value)) this.showWithoutSaving(text);
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.submit(event.submitter);
    });
    document.addEventListener("keydown", (event) => {
      const button = shortcutButton(event);
      if (!button) return;
      event.preventDefault();
      this.form.querySelector<HTMLElement>(button)?.click();
    });
  }

  private followResults(): void {
    document.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest(lineLinks);
      if (!link) return;
      event.preventDefault();
      this.editor.goTo(lineOf(link));
    });
    onChange((region) => {
      if (region.id !== "result") return;
      this.editor.mark([...region.querySelectorAll(lineLinks)].map(lineOf));
      // Someone who has gone on typing is not to be disturbed.
      if (this.editor.text === this.lastSent) region.scrollIntoView({ block: "nearest" });
    });
  }
}

/** Turns a problem's form into an editor that keeps drafts, and sends without leaving the page. */
export function openWorkspace(form: HTMLFormElement): void {
  new Workspace(form);
  document.documentElement.classList.add("editing");
}
