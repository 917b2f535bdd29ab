// The site turns a file's bytes into text, so that the editor reads it just as the judge would.
import { request, type Trouble } from "./background";
import { find } from "./dom";

/** The answer of internal/web/pages/decode.go. */
interface DecodedFile {
  text: string;
  /** The one that was used, or "" if the file was Unicode. */
  encoding: string;
  choices: string[];
}

export interface FileListener {
  onText: (fileName: string, text: string) => void;
  /** Called with nothing once a file has opened. */
  onTrouble: (trouble?: Trouble) => void;
}

/** Opens the files that are chosen in a form or dropped on it, and lets the user correct their encoding. */
export class FileOpener {
  private readonly notice: HTMLElement;
  private readonly encodings: HTMLSelectElement;
  /** The file that the notice is about. */
  private opened?: { file: File; encoding: string };
  /** How many openings have begun. Only the last may change the editor. */
  private begun = 0;
  private underWay?: Promise<boolean>;

  constructor(
    private readonly form: HTMLFormElement,
    private readonly listener: FileListener,
  ) {
    this.notice = find(form, "#encoding");
    this.encodings = find(this.notice, "select");
    this.encodings.addEventListener("change", () => {
      if (this.opened) this.begin(this.opened.file, this.encodings.value);
    });

    const picker = find<HTMLInputElement>(form, "input[type=file]");
    picker.addEventListener("change", () => {
      const file = picker.files?.[0];
      if (file) this.begin(file, "");
      // Otherwise choosing the same file again would not count as a change.
      picker.value = "";
    });

    // The event is captured on its way down, or the editor would insert the file by itself.
    form.addEventListener("drop", (event) => this.drop(event), { capture: true });
  }

  /** Waits for a file that is being opened, and reports false if it could not be. */
  async settled(): Promise<boolean> {
    let succeeded = true;
    while (this.underWay) succeeded = await this.underWay;
    return succeeded;
  }

  /** Withdraws the offer of other encodings, for when the editor no longer holds the file. */
  forget(): void {
    this.opened = undefined;
    this.notice.hidden = true;
  }

  private drop(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    this.begin(file, "");
  }

  private begin(file: File, encoding: string): void {
    const opening = this.open(file, encoding).finally(() => {
      if (this.underWay === opening) this.underWay = undefined;
    });
    this.underWay = opening;
  }

  private async open(file: File, encoding: string): Promise<boolean> {
    const turn = ++this.begun;
    const outcome = await this.decode(file, encoding).catch(() => ({ trouble: this.notOpened() }));
    if (turn !== this.begun) return false;
    if ("trouble" in outcome) {
      this.encodings.value = this.opened?.encoding ?? "";
      this.listener.onTrouble(outcome.trouble);
      return false;
    }
    this.listener.onTrouble();
    this.listener.onText(file.name, outcome.decoded.text);
    this.offerEncodings(outcome.copy, outcome.decoded);
    return true;
  }

  private async decode(
    file: File,
    encoding: string,
  ): Promise<{ copy: File; decoded: DecodedFile } | { trouble: Trouble }> {
    const { limit, tooLarge = "" } = this.form.dataset;
    // In UTF-16, a source that fits has up to twice the bytes.
    if (file.size > 2 * Number(limit)) return { trouble: { text: tooLarge, signedOut: false } };
    // A browser refuses to read a chosen file once it has changed on disk, and it may be needed again.
    const copy = new File([await file.arrayBuffer()], file.name);
    const body = new FormData();
    body.set("csrf", find<HTMLInputElement>(this.form, "input[name=csrf]").value);
    body.set("encoding", encoding);
    body.set("file", copy);
    const outcome = await request("/decode", body, this.notOpened().text);
    if ("trouble" in outcome) return outcome;
    return { copy, decoded: JSON.parse(outcome.answer.text) as DecodedFile };
  }

  private notOpened(): Trouble {
    return { text: this.form.dataset.notOpened ?? "", signedOut: false };
  }

  private offerEncodings(file: File, { encoding, choices }: DecodedFile): void {
    this.opened = { file, encoding };
    this.encodings.replaceChildren(...choices.map((name) => new Option(name)));
    this.encodings.value = encoding;
    this.notice.hidden = encoding === "";
  }
}
