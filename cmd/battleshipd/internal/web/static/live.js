// The server draws every page whole. This only fetches it again, and swaps in the parts
// that have changed, so that nobody's focus or scrolling is lost.
import { element, sleep, write } from "./client.js";

/**
 * A link that moved could be tapped in place of another. So a list keeps its order: a game that
 * has ended is first dimmed, and then gives its place to a new one.
 * @param {Element} old @param {Element} fresh
 */
function renew(old, fresh) {
  const isIn = (/** @type {Element} */ list, /** @type {Element} */ item) => [...list.children].some(({ id }) => id === item.id);
  const ended = [...old.children].filter((item) => !isIn(fresh, item));
  const added = [...fresh.children].filter((item) => !isIn(old, item));
  for (const item of old.children) if (!ended.includes(item)) item.classList.remove("ended");
  for (const item of ended) {
    if (item.classList.contains("ended")) item.replaceWith(...added.splice(0, 1));
    item.classList.add("ended");
  }
  old.append(...added);
}

/** A table of standings is made as large as fits on a projector, with every name whole. */
function fitStandings() {
  const standings = /** @type {HTMLElement | null} */ (document.querySelector("#standings > *"));
  if (!standings) return;
  standings.style.fontSize = "";
  const fits = () => standings.getBoundingClientRect().bottom + scrollY <= innerHeight && standings.scrollWidth <= standings.clientWidth;
  for (let size = standings.matches(".cards") ? 30 : 56; innerWidth >= 960 && size >= 12; size--) {
    standings.style.fontSize = `${size}px`;
    if (fits()) break;
  }
}

/** @param {Document} page */
function swapParts(page) {
  const focused = document.activeElement?.id ?? "";
  const scrolled = [...document.querySelectorAll(".scroll")].map((box) => ({ id: box.id, left: box.scrollLeft }));
  for (const part of page.querySelectorAll("[data-part]")) {
    const old = element(part.id);
    if (part.hasAttribute("data-keeps-order")) renew(old, part);
    else if (old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  fitStandings();
  for (const { id, left } of scrolled) document.getElementById(id)?.scrollTo({ left });
  document.getElementById(focused)?.focus({ preventScroll: true });
}

let isSliding = false; // the latest step was the slider's own

/** The slider is never replaced, since that would take it from under a finger. @param {Document} page */
function moveSlider(page) {
  const [slider, fresh] = [document, page].map((each) => /** @type {HTMLInputElement | null} */ (each.getElementById("slider")));
  if (!slider || !fresh) return;
  slider.hidden = fresh.hidden;
  slider.max = fresh.max;
  if (!isSliding) slider.value = fresh.value;
}

function showDeleted() {
  document.getElementsByTagName("main")[0].innerHTML = '<h1>This has been deleted</h1><p><a href="/">Go to the front page</a></p>';
  document.body.removeAttribute("data-live");
}

/** @param {string} url */
async function show(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(10000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const isDeleted = response.status === 404 && page.getElementById("connection"); // and it is not a proxy that says so
  if (isDeleted) return showDeleted();
  if (!response.ok) throw new Error(response.statusText);
  swapParts(page);
  moveSlider(page);
  document.body.toggleAttribute("data-live", page.body.hasAttribute("data-live"));
}

/** @param {string} url */
async function tryToShow(url) {
  const failed = await show(url).then(() => false, () => true);
  write("connection", failed ? "Cannot reach the server" : "");
  return !failed;
}

async function follow() {
  while (document.body.hasAttribute("data-live")) {
    await sleep(1000);
    if (!document.hidden) await tryToShow(location.href);
  }
}

// Steps queue up, since each link is known only once the step before it has been shown.
let stepping = Promise.resolve();

/** @param {() => string} urlOf */
function step(urlOf) {
  stepping = stepping.then(async () => {
    const url = new URL(urlOf(), location.href).href;
    if (url !== location.href && await tryToShow(url)) history.replaceState(null, "", url);
  }).catch(console.warn);
}

/** @param {MouseEvent | KeyboardEvent} event @param {Element | null | undefined} link */
function followLink(event, link) {
  if (!link || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  isSliding = false;
  step(() => element(link.id).getAttribute("href") ?? "");
}

addEventListener("click", (event) => followLink(event, /** @type {Element} */ (event.target).closest("[data-key]")));
addEventListener("keydown", (event) => {
  if (event.target instanceof HTMLInputElement) return;
  followLink(event, [...document.querySelectorAll("[data-key]")].find((link) => link.getAttribute("data-key") === event.key));
});
addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.id !== "slider") return;
  isSliding = true;
  step(() => `?shot=${target.value}`);
});
addEventListener("resize", fitStandings);
fitStandings();
follow();
