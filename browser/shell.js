// Does for page.js what a server does: it takes links and forms to the app's worker, and brings
// back pages. The app's address stands after the # of the browser's, which no host needs to know.

const root = document.documentElement, progress = document.querySelector("#shell progress");
const worker = new Worker("app-worker.js", { type: "module" });
const tabs = new BroadcastChannel(`cardtable ${location.pathname}`), START = `cardtable ${new URL(".", location).pathname}`;
const pending = new Map();
let page, address = "", requests = 0, latest, shown = Promise.resolve();

const inBar = () => location.hash.slice(1);
const pathOf = (each) => each.split("?")[0];
const resolve = (link) => (link ?? "#").replace(/^\.\//, "").replace(/^(?=#)/, address).replace(/^(?=\?)/, pathOf(address)).split("#")[0];

function stop(state) {
  worker.terminate();
  if (root.dataset.state === "loading" && state === "failed") state = "unsupported";
  if (["loading", "ready"].includes(root.dataset.state)) root.dataset.state = state;
}

function ask(kind, ...values) {
  worker.postMessage({ id: ++requests, kind, values });
  root.classList.add("waiting");
  return (latest = new Promise((done) => pending.set(requests, done)));
}

function remember(next, isNew) {
  const url = location.pathname + ((address = next) && `#${next}`);
  if (isNew && next !== inBar()) {
    history.replaceState({ ...history.state, scrollY }, "");
    history.pushState(null, "", url);
  } else if (next !== inBar()) history.replaceState(null, "", url);
}

// Gives the document a page's styles and scripts, and then shows the page.
async function display(html, isOther) {
  const head = new DOMParser().parseFromString(html.split("</head>")[0], "text/html");
  const file = (node) => (node.getAttribute("href") ?? node.getAttribute("src")).split("?")[0];
  const parts = (of) => new Map([...of.querySelectorAll("link[rel=stylesheet], script[src]")].map((node) => [file(node), node]));
  const have = parts(document), want = parts(head);
  await Promise.all([...want].filter(([name]) => !have.has(name)).map(([name, { localName }]) => new Promise((done) => {
    const source = localName === "link" ? { rel: "stylesheet", href: name } : { type: "module", src: name };
    document.head.append(Object.assign(document.createElement(localName), source, { onload: done, onerror: done }));
  })));
  for (const [name, node] of have) if (node.rel && !want.has(name)) node.remove();
  document.querySelector("[name=theme-color]").content = head.querySelector("[name=theme-color]").content;
  page.show(html, isOther);
}

function arrive({ address: next, html, download }, isNew, scrollY) {
  if (download) Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([download.content])), download: download.name }).click();
  if (pending.size) return; // A later answer is on its way.
  const isOther = next !== address && (isNew || scrollY !== undefined || pathOf(next) !== pathOf(address));
  remember(next, isNew);
  // The next start shows this page until the app is ready. Storage may be blocked or full.
  if (!next) try { localStorage[START] = JSON.stringify([document.baseURI, html]); } catch {}
  return (shown = shown.then(() => display(html, isOther)).then(() => {
    if (isOther) scrollTo(0, scrollY ?? 0);
    if (root.dataset.state === "loading") ready();
  }));
}

function ready() {
  root.dataset.state = "ready";
  // Only now, so that the files for later don't hold up those for the first card.
  navigator.serviceWorker?.register(new URL("service-worker.js", location)).catch(console.warn);
  navigator.serviceWorker?.ready.then(() => root.classList.add("works-offline"));
}

async function go(link, isNew, scrollY) {
  return arrive(await ask("open", resolve(link)), isNew, scrollY);
}

async function send(link, form) {
  navigator.storage?.persist?.();
  const answer = await ask("submit", resolve(link), `${form}`);
  return arrive(answer, pathOf(answer.address) !== pathOf(address) || (!pathOf(address) && answer.address !== address));
}

// A page that polls must not take the app back from where the person has just gone.
async function load(link) {
  const from = address;
  while (pending.size) await latest;
  return ask("open", address === from ? resolve(link) : address);
}

function start(given) {
  page = given;
  let kept = [];
  try { kept = JSON.parse(localStorage[START]); } catch {}
  if (!inBar()) shown = display(kept[0] === document.baseURI ? kept[1] : document.getElementById(`start-${root.lang}`).textContent, true);
  go(inBar());

  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([target], [download])")?.getAttribute("href");
    if (event.target.closest("#shell button")) location.reload();
    if (link === undefined || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    link.startsWith("#") ? document.getElementById(link.slice(1))?.scrollIntoView() : go(link, true);
  });
  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    go(`${pathOf(resolve(event.target.getAttribute("action")))}?${new URLSearchParams(new FormData(event.target, event.submitter))}`, true);
  });
  addEventListener("change", async ({ target }) => {
    const [file] = target.files ?? [];
    if (!file) return;
    const content = await file.arrayBuffer();
    target.value = ""; // The same file can then be picked again.
    arrive(await ask("upload", file.name, content));
  });
  addEventListener("popstate", () => {
    if (inBar() === address) return;
    dispatchEvent(new Event("pagehide")); // The page then sends what has been typed.
    go(inBar(), false, history.state?.scrollY ?? 0);
  });
}

worker.onerror = () => stop(navigator.onLine ? "failed" : "offline");
worker.onmessage = ({ data }) => {
  if (data.state) return stop(data.state);
  if (data.loaded) return void (progress.value += data.loaded);
  const done = pending.get(data.id) ?? arrive;
  pending.delete(data.id);
  root.classList.toggle("waiting", pending.size > 0);
  done(data);
};
const isCached = Boolean(navigator.serviceWorker?.controller);
if (!isCached) progress.value = 0;
worker.postMessage({ languages: navigator.languages.map((code) => code.slice(0, 2).toLowerCase()), reportsProgress: !isCached });
tabs.onmessage = () => stop("elsewhere");
tabs.postMessage("opened");

const isInstalled = matchMedia("(display-mode: standalone)").matches || navigator.standalone === true;
root.classList.toggle("installed", isInstalled);
// An iPad says that it is a Mac, and only its touch screen gives it away.
root.classList.toggle("in-ios-tab", !isInstalled && /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0);

globalThis.site = {
  start,
  send,
  save: (form) => send(null, form),
  swap: (link) => go(link),
  replace: (link) => go(link, false, 0),
  assign: (link) => go(link, true),
  address: () => address,
  remember,
  load,
};
