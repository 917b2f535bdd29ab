import { parse, sleep, swap } from "./regions";

export interface Trouble {
  text: string;
  signedOut: boolean;
}

const retryWaits = [500, 1500, 4000];

/** Posts a form and shows the page that it leads to, or says why not. Posting one twice must do no harm. */
export async function post(form: HTMLFormElement, body: FormData, offline: string): Promise<Trouble | undefined> {
  for (let attempt = 0; ; attempt++) {
    const answer = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(20_000) })
      .then(async (response) => ({ response, copy: await parse(response) }))
      .catch(() => undefined);
    const wait = retryWaits[attempt];
    if (!answer || answer.response.status >= 502) {
      if (wait === undefined) return { text: offline, signedOut: false };
      await sleep(wait);
      continue;
    }
    const { response, copy } = answer;
    if (response.ok) {
      history.replaceState(null, "", response.url);
      swap(copy);
      return undefined;
    }
    // Signing in again in another tab changes the token that forms need.
    const token = copy.querySelector<HTMLInputElement>("input[name=csrf]")?.value;
    const sameUser = copy.body.dataset.user === document.body.dataset.user;
    if (sameUser && token && token !== body.get("csrf") && wait !== undefined) {
      for (const input of document.querySelectorAll<HTMLInputElement>("input[name=csrf]")) input.value = token;
      body.set("csrf", token);
      continue;
    }
    return { text: copy.getElementById("refusal")?.textContent ?? offline, signedOut: !sameUser && copy.body.dataset.user !== undefined };
  }
}

/** Sends the forms marked data-background without leaving the page. */
export function sendInBackground(): void {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !("background" in form.dataset)) return;
    event.preventDefault();
    form.parentElement?.querySelector(".refusal")?.remove();
    void post(form, new FormData(form, event.submitter), "").then((trouble) => {
      if (trouble?.text === "") form.submit();
      else if (trouble) form.after(Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: trouble.text }));
    });
  });
}
