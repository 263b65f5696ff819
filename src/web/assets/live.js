// Keeps a page up to date. The page's address is its question, and the server streams ever better answers to it,
// each a whole page. Closing the stream cancels the work.
//
// A control with `data-saved` puts its value in the address while that differs from the saved one. A form is an
// action: it is sent with the version of the evening that was on the screen, so that a stale click is refused.

import { morph } from "./morph.js";

/** How long a question is given to be answered before a newer one replaces it, in milliseconds. */
const PATIENCE = 150;
/** The longest address that the server reads, less a margin. */
const LONGEST_QUESTION = 60_000;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

/** @type {EventSource | undefined} */
let stream;
let askedAt = -Infinity;
let timer = 0;
let isActing = false;

/** Asks the question in the address. A hidden tab asks nothing, since a browser allows only a few streams. */
function ask() {
  hangUp();
  if (document.hidden) return;
  askedAt = performance.now();
  const source = (stream = new EventSource(`/live${location.pathname.replace(/\/$/, "")}${location.search}`));
  source.onmessage = (/** @type {MessageEvent<string>} */ message) => {
    askedAt = -Infinity;
    show(message.data);
    if (timer) ask();
  };
  source.onerror = () => {
    isActing = false;
    document.body.classList.add("offline");
    if (source.readyState === EventSource.CLOSED) timer = window.setTimeout(ask, 3000);
  };
}

function hangUp() {
  stream?.close();
  clearTimeout(timer);
  timer = 0;
}

/** Asks soon enough to feel instant, but lets a dragged slider's odds be seen on the way. */
function askSoon() {
  page.setAttribute("aria-busy", "true");
  timer ||= window.setTimeout(ask, Math.max(0, askedAt + PATIENCE - performance.now()));
}

/** @param {string} html */
function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const [focused, prompted] = [document.activeElement, page.querySelector("[data-prompt]")];
  document.title = fresh.title;
  morph(page, /** @type {Element} */ (fresh.getElementById("page")));
  document.body.classList.remove("offline");
  isActing = false;
  const prompt = page.querySelector("[data-prompt]");
  const resume = page.querySelector("[data-resume]") ?? page.querySelector("main");
  if (prompt instanceof HTMLElement && prompt !== prompted) prompt.focus();
  else if (resume instanceof HTMLElement && !focused?.isConnected) resume.focus({ preventScroll: true });
}

/**
 * @param {string} text
 * @param {boolean} isFault
 */
function tell(text, isFault) {
  notice.replaceChildren();
  if (!text) return;
  const line = Object.assign(document.createElement("p"), { textContent: text, className: isFault ? "fault" : "done" });
  line.onanimationend = line.onclick = () => line.remove();
  notice.append(line);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function act(form, button) {
  const fields = new FormData(form, button);
  fields.set("seen", page.dataset.version ?? "");
  const pairs = [...fields].map(([name, value]) => [name, String(value)]);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(pairs);
  isActing = true;
  page.setAttribute("aria-busy", "true");
  hangUp();
  try {
    const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const response = await fetch(`${action}${location.search}`, { method: "POST", body });
    tell(await response.text(), !response.ok);
    if (response.ok) form.reset();
    if (response.ok && form.dataset.then) history.replaceState(null, "", form.dataset.then);
  } catch {
    tell("Tiltyard did not answer, so this may not have been saved.", true);
  }
  ask();
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof HTMLFormElement && !isActing) void act(event.target, event.submitter);
});

document.addEventListener("input", ({ target }) => {
  const isControl =
    target instanceof HTMLInputElement || target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement;
  if (!isControl || target.dataset.saved === undefined) return;
  const address = new URL(location.href);
  if (target.value === target.dataset.saved) address.searchParams.delete(target.name);
  else address.searchParams.set(target.name, target.value);
  if (address.href.length > LONGEST_QUESTION)
    return tell("That is too much to try at once. Save what you have first.", true);
  history.replaceState(null, "", address);
  askSoon();
});

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  // The second half of a double click would land on whichever match has taken the place of the first.
  if (event.detail > 1 && event.target.closest("button")) return event.preventDefault();
  const link = event.target.closest("a");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (!link || !isPlain || link.pathname !== location.pathname || link.hash) return;
  event.preventDefault();
  // A link that only adds to the question keeps what has been typed since the link was made.
  const address = new URL(link.hasAttribute("data-adds") ? location.href : link.href);
  new URL(link.href).searchParams.forEach((value, name) => address.searchParams.set(name, value));
  history.pushState(null, "", address);
  askSoon();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  notice.replaceChildren();
  /** @type {HTMLElement | null} */ (page.querySelector("[data-escape]"))?.click();
});

document.addEventListener("visibilitychange", ask);
window.addEventListener("popstate", ask);
ask();
