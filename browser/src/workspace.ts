import { post, type Trouble } from "./background";
import { loadDraft, onDraftElsewhere, saveDraft } from "./drafts";
import { Editor } from "./editor";
import { onChange } from "./regions";

/** Reads a source file as people save it: in UTF-16 with its mark, in UTF-8, or else in GBK. */
function decode(bytes: Uint8Array): string {
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(wide ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("gb18030").decode(bytes);
  }
}

const otherExtensions: Record<string, string> = { ".cc": ".cpp", ".cxx": ".cpp", ".mjs": ".js", ".pp": ".pas", ".dpr": ".pas" };
const repeatAfter = 5000;
const lineOf = (link: Element): number => Number(link.getAttribute("href")?.slice(2));
const lineLinks = '#result a[href^="#L"]';

class Workspace {
  private readonly editor: Editor;
  private readonly languages: HTMLSelectElement;
  private readonly area: HTMLTextAreaElement;
  /** The page's source, until its language has a draft. */
  private readonly given: { language: string; text: string };
  private sent?: string;
  private showing = false;

  constructor(private readonly form: HTMLFormElement) {
    this.languages = this.find("select[name=language]");
    this.area = this.find("textarea[name=source]");
    this.given = { language: this.languages.querySelector<HTMLOptionElement>("[selected]")?.value ?? "", text: this.area.defaultValue };
    const phrases = Object.fromEntries((form.dataset.phrases ?? "").split(";").map((pair) => pair.split("="))) as Record<string, string>;
    this.editor = new Editor(this.area, {
      label: this.area.ariaLabel ?? "", nonce: form.dataset.nonce ?? "", phrases,
      onEdit: (text) => {
        if (this.showing) return;
        saveDraft(this.key(this.languages.value), text);
        saveDraft(this.key(""), this.languages.value);
      },
    });
    this.area.hidden = true;
    this.begin();
    this.listen();
  }

  private find<T extends HTMLElement>(selector: string): T {
    const element = this.form.querySelector<T>(selector);
    if (!element) throw new Error(`the form has no ${selector}`);
    return element;
  }

  /** With no language, it is the key of the language last edited. */
  private key(language: string): string {
    return `${this.form.dataset.draft}/${language}`;
  }

  private get option(): DOMStringMap {
    return this.languages.selectedOptions[0]?.dataset ?? {};
  }

  /** Puts text in the editor that is not to become the draft until it is edited. */
  private show(text: string): void {
    this.showing = true;
    this.editor.replace(text);
    this.showing = false;
  }

  /** A draft comes first. An attempt that is reopened, or text typed before we loaded, goes over it and can be undone. */
  private begin(): void {
    const url = new URL(location.href), reopened = url.searchParams.get("from"), typed = this.area.value !== this.area.defaultValue;
    const last = loadDraft(this.key(""));
    if (!typed) this.languages.value = this.given.language;
    if (!reopened && !typed && !url.searchParams.has("language") && [...this.languages.options].some((o) => o.value === last)) this.languages.value = last ?? "";
    this.switchLanguage();
    if (typed) this.editor.replace(this.area.value);
    if (reopened) {
      this.show(this.area.value);
      url.searchParams.delete("from");
      url.searchParams.set("try", reopened);
      history.replaceState(null, "", url);
    }
  }

  private switchLanguage(): void {
    const language = this.languages.value, { starter = "", syntax = "", facts = "" } = this.option;
    this.editor.open(loadDraft(this.key(language)) ?? (language === this.given.language ? this.given.text : starter), syntax);
    this.find("#language-facts").textContent = facts;
  }

  private async openFile(file: File): Promise<void> {
    // In UTF-16, a source that fits has up to twice the bytes.
    if (file.size > 2 * Number(this.form.dataset.limit)) return this.complain({ text: this.form.dataset.tooLarge ?? "", signedOut: false });
    const text = decode(new Uint8Array(await file.arrayBuffer())), found = /\.\w+$/.exec(file.name.toLowerCase())?.[0] ?? "";
    const extension = otherExtensions[found] ?? found, option = [...this.languages.options].find((o) => o.dataset.extension === extension);
    if (option && this.option.extension !== extension) {
      option.selected = true;
      this.switchLanguage();
    }
    this.editor.replace(text);
  }

  private complain(trouble?: Trouble): void {
    Object.assign(this.find("#trouble"), { hidden: !trouble, textContent: trouble?.text ?? "" });
    this.find("#signed-out").hidden = !trouble?.signedOut;
  }

  private async send(button: HTMLElement | null): Promise<void> {
    if (this.form.ariaBusy) return;
    this.form.ariaBusy = "true";
    const body = new FormData(this.form, button);
    this.sent = this.editor.text;
    body.set("source", new Blob([this.sent]), "source"); // a text field's line ends would be changed
    const trouble = await post(this.form, body, this.form.dataset.offline ?? "");
    this.complain(trouble);
    this.form.ariaBusy = null;
    // With the same nonce, the same program is the same submission. That covers a double click, and a retry after trouble.
    const nonce = this.find<HTMLInputElement>("[name=nonce]");
    if (!trouble && !body.has("run")) setTimeout(() => (nonce.value = crypto.getRandomValues(new Uint32Array(4)).join()), repeatAfter);
  }

  private listen(): void {
    const picker = this.find<HTMLInputElement>("input[type=file]");
    this.languages.addEventListener("change", () => this.switchLanguage());
    // What is written in another tab shows here too, so that neither undoes the other's work.
    onDraftElsewhere((key, text) => key === this.key(this.languages.value) && this.show(text));
    this.find("#reset").addEventListener("click", () => this.editor.replace(this.option.starter ?? ""));
    picker.addEventListener("change", () => void (picker.files?.[0] && this.openFile(picker.files[0]).finally(() => (picker.value = ""))));
    this.form.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      void this.openFile(file);
    }, true);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.send(event.submitter);
    });
    document.addEventListener("keydown", (event) => {
      const inOwn = event.target instanceof Element && event.target.closest("#own");
      const button = inOwn ? { Enter: "#own button", "'": "#own button" }[event.key] : { Enter: "#submit", "'": "#run" }[event.key];
      if (!button || !(event.ctrlKey || event.metaKey) || event.repeat || event.isComposing) return;
      event.preventDefault();
      this.form.querySelector<HTMLElement>(button)?.click();
    });
    document.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest(lineLinks);
      if (!link) return;
      event.preventDefault();
      this.editor.goTo(lineOf(link));
    });
    onChange((root) => {
      if (root.id !== "result") return;
      this.editor.mark([...root.querySelectorAll(lineLinks)].map(lineOf));
      // Someone who has gone on typing is not to be disturbed.
      if (this.editor.text === this.sent) root.scrollIntoView({ block: "nearest" });
    });
  }
}

/** Turns a problem's form into an editor that keeps drafts, and sends without leaving the page. */
export function openWorkspace(form: HTMLFormElement): void {
  new Workspace(form);
  document.documentElement.classList.add("editing");
}
