// What every page loads. Each works without it, and the editor, highlighting and maths load only where they are used.
import { sendInBackground } from "./background";
import { followContest } from "./contest";
import { addCopyButtons } from "./copy";
import { forgetDrafts } from "./drafts";
import { keepWatch } from "./progress";
import { onChange } from "./regions";
import { localiseForm, localiseTimes } from "./times";

onChange((root) => {
  localiseTimes(root);
  addCopyButtons(root);
  if (root.querySelector("span.math")) void import("./math").then((m) => m.renderMaths(root));
  for (const pre of root.querySelectorAll<HTMLElement>("pre[data-syntax]")) void import("./syntax").then((m) => m.highlight(pre));
});
localiseForm();
keepWatch();
followContest();
sendInBackground();

const form = document.querySelector<HTMLFormElement>("form#send");
if (form) void import("./workspace").then((m) => m.openWorkspace(form));
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
// The next person at a shared computer must not find them.
document.getElementById("sign-out")?.addEventListener("submit", forgetDrafts);
// A link to a part of a folded section unfolds it.
addEventListener("hashchange", () => document.querySelector(":target")?.closest("details")?.setAttribute("open", ""));
