// What every page loads. Each works without it.
import { followContest } from "./contest";
import { poll } from "./refresh";
import { localiseForm, localiseTimes } from "./times";

localiseTimes(document);
localiseForm();
followContest();
for (const element of document.querySelectorAll<HTMLElement>("[data-poll]")) void poll(element.id);
