/** Shows each time in the reader's zone, and names that. */
export function localiseTimes(root: Element): void {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    hourCycle: "h23",
    timeZoneName: "shortOffset",
  });
  for (const time of root.querySelectorAll("time")) {
    time.title = time.textContent ?? "";
    time.textContent = format.format(new Date(time.dateTime));
  }
}

/** Moves a fresh form to the reader's zone, and keeps the zone that it is in beside each of its times. */
export function localiseForm(): void {
  const zone = document.querySelector<HTMLInputElement>("input[name=zone]");
  if (!zone) return;
  if (zone.value === "UTC" && !("typed" in zone.dataset)) moveFromUTC(zone);
  const nameZone = (): void => {
    for (const label of document.querySelectorAll(".zone")) label.textContent = `(${zone.value})`;
  };
  zone.addEventListener("input", nameZone);
  nameZone();
}

function moveFromUTC(zone: HTMLInputElement): void {
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const input of document.querySelectorAll<HTMLInputElement>("input[type=datetime-local]")) {
    if (!input.value) continue;
    const moment = new Date(input.value + "Z");
    // toISOString writes UTC only, so the moment is moved until its UTC reads as the local time.
    const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
    input.value = shifted.toISOString().slice(0, "2006-01-02T15:04:05".length);
  }
}
