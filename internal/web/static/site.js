// Comforts for pages that work without them: tooltips, keys, quicker links and live refresh.

/** Shows the title of a chart's part at once, where the browser would wait a second. */
function addTooltips() {
  const tooltip = Object.assign(document.createElement("div"), { className: "tooltip", hidden: true });
  document.body.append(tooltip);
  document.addEventListener("pointermove", (event) => {
    const link = event.target instanceof Element ? event.target.closest(".drawing a") : null;
    tooltip.hidden = !link;
    if (!link) return;
    const title = link.querySelector("title");
    if (title) {
      link.ariaLabel = title.textContent;
      title.remove();
    }
    tooltip.textContent = link.ariaLabel;
    const gap = 14;
    const isNearEdge = event.clientX + tooltip.offsetWidth + 2 * gap > innerWidth;
    tooltip.style.left = `${Math.max(0, isNearEdge ? event.clientX - tooltip.offsetWidth - gap : event.clientX + gap)}px`;
    tooltip.style.top = `${Math.min(event.clientY + gap, innerHeight - tooltip.offsetHeight - gap)}px`;
  });
}

/**
 * Moves the focus to the next or the previous turn, match or row.
 * @param {1 | -1} direction
 */
function step(direction) {
  const stops = [...document.querySelectorAll(".turn > h2 a, .match, .topics a, .rows tbody tr")]
    .map((element) => element.querySelector("a") ?? element)
    .filter((element) => element instanceof HTMLAnchorElement);
  const next = stops[stops.findIndex((stop) => stop === document.activeElement) + direction];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: next.closest(".turn") ? "start" : "nearest" });
}

function addKeys() {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (target instanceof HTMLTextAreaElement && key === "Enter" && isChord) target.form?.requestSubmit();
    if (isChord || (target instanceof Element && target.matches("input, select, textarea"))) return;
    if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
    const searchBox = document.querySelector("input[type=search]");
    if (key === "/" && searchBox instanceof HTMLInputElement) {
      event.preventDefault();
      searchBox.focus();
      searchBox.select();
    }
  });
}

/**
 * Replaces an element with its like in the page at some address.
 * @param {Element} element
 * @param {string} selector
 * @param {string} address
 */
async function replaceFrom(element, selector, address) {
  const response = await fetch(address);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(selector);
  if (!fresh) throw new Error(`${address} has no ${selector}`);
  element.replaceWith(fresh);
  return fresh;
}

/**
 * Opens or closes a subagent, and leaves the rest of the page as it is.
 * @param {Element} subagent
 */
async function toggleSubagent(subagent) {
  const address = new URL(location.href);
  const agent = subagent.id.replace("agent-", "");
  if (address.searchParams.has("open", agent)) address.searchParams.delete("open", agent);
  else address.searchParams.append("open", agent);
  history.replaceState(null, "", address);
  const fresh = await replaceFrom(subagent, `#${CSS.escape(subagent.id)}`, address.href);
  fresh.querySelector("a")?.focus({ preventScroll: true });
}

/**
 * Goes to the line that a link of the context chart names, if it is on this page.
 * @param {URL} address
 */
function goToLine(address) {
  const block = document.querySelector(`[data-line="${CSS.escape(address.searchParams.get("at") ?? "")}"]`);
  if (!block) return false;
  document.getElementById("here")?.removeAttribute("id");
  block.id = "here";
  history.pushState(null, "", address);
  block.scrollIntoView();
  return true;
}

function addQuickLinks() {
  document.querySelector(".filters .apply")?.remove();
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest(".toggle, .session .drawing a") : null;
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const address = new URL(link.getAttribute("href") ?? "", location.href);
    const subagent = link.closest(".subagent");
    if (subagent) toggleSubagent(subagent).catch(() => location.assign(address));
    if (subagent || goToLine(address)) event.preventDefault();
  });
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.closest(".filters")) target.form?.requestSubmit();
  });
}

/** Reloads the overview and the list of sessions when a snapshot has changed the archive. */
async function refresh() {
  if (document.hidden || document.activeElement?.matches("input, select")) return;
  const response = await fetch("/version").catch(() => null); // the server may have stopped
  if (response?.ok && (await response.text()) !== document.body.dataset.version) location.reload();
}

/** Fetches the slow parts that a page about very many requests leaves out, one at a time. */
async function addDeferredParts() {
  const link = document.querySelector("a.deferred");
  const part = link?.closest("section");
  if (!(link instanceof HTMLAnchorElement) || !part) return;
  link.textContent = "Working it out…";
  await replaceFrom(part, link.hash, link.href);
  await addDeferredParts();
}

addTooltips();
addKeys();
addQuickLinks();
addDeferredParts().catch(() => null); // the links stay
if (document.querySelector("[data-live]")) setInterval(refresh, 5000);
