import { request } from "./background";
import { create, find } from "./dom";

/** What internal/web/pages/sizes.go answers. */
interface Measured {
  size: number;
  rating: number;
  lines: number[];
  stars: string;
  nextStar: string;
}

/** How many milliseconds pass between an edit and measuring it. The site's rate limit allows for this. */
const pause = 400;
/** The same for a source so long that the site measures it less often. */
const longSource = { bytes: 16 << 10, pause: 2500 };
const mostStars = 3;

export interface MeterOptions {
  text: () => string;
  onCosts: (lines: number[], title: string) => void;
}

/** Shows the size and the stars of what is in the editor. One request is under way at a time. */
export class SizeMeter {
  /** Counts the changes, so that an answer about an earlier text can be told from one about this. */
  private revision = 0;
  private busy = false;

  constructor(
    private readonly form: HTMLFormElement,
    private readonly meter: HTMLElement,
    private readonly options: MeterOptions,
  ) {
    addEventListener("online", () => this.refresh());
  }

  /** To be called when the text or its language has changed. */
  refresh(): void {
    this.revision++;
    this.meter.ariaBusy = "true";
    if (!this.busy) void this.catchUp();
  }

  private async catchUp(): Promise<void> {
    this.busy = true;
    for (let measured = -1; measured !== this.revision; ) {
      const isLong = new Blob([this.options.text()]).size > longSource.bytes;
      await new Promise((done) => setTimeout(done, isLong ? longSource.pause : pause));
      measured = this.revision;
      const outcome = await this.measure();
      // An answer about an earlier text would put its costs beside the wrong lines.
      if (measured !== this.revision) continue;
      if (typeof outcome === "string") this.showTrouble(outcome);
      else this.show(outcome);
    }
    this.meter.ariaBusy = null;
    this.busy = false;
  }

  /** Gives the reason if there is no measurement. */
  private async measure(): Promise<Measured | string> {
    const { url = "", offline = "" } = this.meter.dataset;
    const source = new Blob([this.options.text()]);
    if (source.size > Number(this.form.dataset.limit)) return this.meter.dataset.tooLarge ?? "";
    const body = new FormData();
    for (const name of ["csrf", "contest", "language"]) {
      body.set(name, find<HTMLInputElement>(this.form, `[name=${name}]`).value);
    }
    body.set("source", source, "source");
    const outcome = await request(url, body, offline);
    if ("trouble" in outcome) return outcome.trouble.text;
    // Someone whose sign-in has expired may be sent to a page.
    const isJSON = outcome.answer.response.headers.get("Content-Type")?.startsWith("application/json");
    return isJSON ? (JSON.parse(outcome.answer.text) as Measured) : offline;
  }

  private show({ size, rating, lines, stars, nextStar }: Measured): void {
    find(this.meter, "#size-figures").hidden = false;
    find(this.meter, "#size-now").textContent = String(size);
    const drawn = find(this.meter, ".stars");
    drawn.ariaLabel = stars;
    drawn.replaceChildren("★".repeat(rating), create("span", { textContent: "☆".repeat(mostStars - rating) }));
    find(this.meter, "#size-hint").textContent = nextStar;
    this.options.onCosts(lines, this.meter.dataset.lineCost ?? "");
  }

  private showTrouble(reason: string): void {
    find(this.meter, "#size-figures").hidden = true;
    find(this.meter, "#size-hint").textContent = reason;
    this.options.onCosts([], "");
  }
}
