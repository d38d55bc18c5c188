// The server draws every page whole. This only fetches it again, and swaps in the parts
// that have changed, so that nobody's focus or scrolling is lost.
"use strict";

async function show(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(10000) });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement.id;
  const scrolled = [...document.querySelectorAll(".scroll")].map((box) => [box.id, box.scrollLeft]);
  for (const part of page.querySelectorAll("[data-part]")) {
    const old = document.getElementById(part.id);
    if (old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo({ left });
  document.getElementById(focused)?.focus({ preventScroll: true });
  document.body.toggleAttribute("data-live", page.body.hasAttribute("data-live"));
}

async function tryToShow(url) {
  const failed = await show(url).then(() => false, () => true);
  document.getElementById("connection").textContent = failed ? "Cannot reach the server just now" : "";
  return !failed;
}

async function follow() {
  while (document.body.hasAttribute("data-live")) {
    await new Promise((wake) => setTimeout(wake, 1000));
    if (!document.hidden) await tryToShow(location.href);
  }
}

// Steps queue up, since each link is known only once the step before it has been shown.
let stepping = Promise.resolve();

function step(event, link) {
  if (!link || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  stepping = stepping.then(async () => {
    const url = document.getElementById(link.id).href;
    if (await tryToShow(url)) history.replaceState(null, "", url);
  }).catch(console.warn);
}

addEventListener("click", (event) => step(event, event.target.closest("[data-key]")));
addEventListener("keydown", (event) => {
  step(event, [...document.querySelectorAll("[data-key]")].find((link) => link.dataset.key === event.key));
});
follow();
