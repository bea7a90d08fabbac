// Swaps in the pages that come from the `site`, glides the cards and plays the sounds.
// A server's pages work without it. It must run in Safari 15.0: see tests/web/test_safari.py.

const root = document.documentElement;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const GLIDE = { duration: 260, easing: "cubic-bezier(.33, 1, .68, 1)" };
const all = (selector) => [...document.querySelectorAll(selector)];

// Elements stay where they can, and with them the focus, a lifted card and the live regions.

const kind = (node) =>
  [node.nodeName, node.id, ...["name", "value"].map((name) => node.getAttribute?.(name))].join();

function morph(old, fresh, known) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const spare = [...old.childNodes].filter((node) => !node.id);
  const wanted = [...fresh.childNodes].map((node) => {
    const at = node.id ? -1 : spare.findIndex((each) => kind(each) === kind(node));
    let twin = at < 0 ? known.get(node.id) : spare.splice(at, 1)[0];
    if (!twin || kind(twin) !== kind(node)) twin = document.importNode(node, false);
    morph(twin, node, known);
    return twin;
  });
  for (const node of [...old.childNodes]) if (!wanted.includes(node)) node.remove();
  wanted.forEach((node, at) => {
    if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
  });
}

// The transform that puts a card where a box is.
function onto(card, box, scale) {
  const own = card.getBoundingClientRect();
  const x = box.x + box.width / 2 - own.x - own.width / 2;
  const y = box.y + box.height / 2 - own.y - own.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale ?? box.width / own.width})`;
}

function glide(before) {
  const place = (id) => (document.getElementById(id) ?? document.querySelector(".felt")).getBoundingClientRect();
  all(".card[id]").forEach((card, index) => {
    const was = before.get(card.id);
    const { from, to, dealt } = card.dataset;
    if (was?.to && !to) card.getAnimations().forEach((each) => each.cancel());
    if (to && !was?.to) {
      card.animate({ transform: onto(card, place(to), 0.4), opacity: 0 }, { ...GLIDE, fill: "forwards" });
    } else if (from && !was?.from) {
      card.animate({ transform: [was ? onto(card, was.box) : onto(card, place(from), 0.4), "none"] }, GLIDE);
    } else if (dealt !== undefined && !was) {
      const timing = { ...GLIDE, delay: dealt ? 0 : 35 * index, fill: "backwards" };
      card.animate({ transform: [onto(card, place(dealt), 0.4), "none"], opacity: [0, 1] }, timing);
    }
  });
}

// A page that `isOther` keeps nothing of the one before, such as what has been typed.
function show(html, isOther) {
  if (isOther) {
    showPopup();
    document.body.replaceChildren();
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  const cards = all(".card[id]").map((card) => [card.id, { ...card.dataset, box: card.getBoundingClientRect() }]);
  const layout = document.querySelector("main")?.className;
  const heard = { ...document.body.dataset }, focused = document.activeElement;
  document.title = page.title;
  root.lang = page.documentElement.lang;
  morph(document.body, page.body, new Map(all("[id]").map((node) => [node.id, node])));
  if (opened && !popup()) closePopup();
  popup()?.classList.add("shown");
  if (focused !== document.activeElement) focused.focus({ preventScroll: true }); // It may have been moved.
  if (document.querySelector("main").className !== layout) scrollTo(0, 0);
  if (!calm.matches) glide(new Map(cards));
  if (!isOther) sound(heard, document.body.dataset);
  settle();
  dispatchEvent(new Event("pageshown"));
}

let runsOut = 0;
const fetched = new Map();

function settle() {
  runsOut = performance.now() + 1000 * document.getElementById("clock")?.dataset.seconds;
  tick();
  // The focus goes to what is asked, but lifts no card.
  const asked = popup()?.firstElementChild ?? document.querySelector("[data-focus]");
  if (document.activeElement === document.body) asked?.focus({ preventScroll: true });
  const { deck, cards } = document.body.dataset;
  for (const card of cards ? cards.split(" ") : []) {
    const src = `${deck}${card}.svg`;
    if (!fetched.has(src)) fetched.set(src, Object.assign(new Image(), { fetchPriority: "low", src }));
  }
}

function tick() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const seconds = Math.max(Math.ceil((runsOut - performance.now()) / 1000), 0);
  clock.hidden = seconds > clock.dataset.warning;
  clock.querySelector("b").textContent = seconds;
}

// The sounds are the window's, and each is fetched when it is first due.

let audio;
const sounds = new Map();

// A browser allows sound only from a tap or a key on.
function allowSound() {
  if ("sound" in document.body.dataset) (audio ??= new AudioContext()).resume();
}

async function play(name) {
  if (audio?.state !== "running") return;
  const load = async () => audio.decodeAudioData(await (await fetch(`sounds/${name}.wav`)).arrayBuffer());
  if (!sounds.has(name)) sounds.set(name, load().catch(() => void sounds.delete(name)));
  const source = new AudioBufferSourceNode(audio, { buffer: await sounds.get(name) });
  source.connect(audio.destination);
  source.start();
}

function sound(before, now) {
  const name = now.sound?.split(" ")[1];
  if (name && now.sound !== before.sound) play(name);
  if (now.turn && now.turn !== before.turn) {
    play("turn");
    if (audio) navigator.vibrate?.(120); // It too needs a tap first. No iPhone has it.
  }
}

// An open popup has the focus to itself, whatever happens at the table. It has an entry in the
// history too, so that Back closes it.

let opened, wentBack;
const popup = () => opened && document.getElementById(opened);

function showPopup(id) {
  popup()?.classList.remove("shown");
  document.getElementById(`open-${opened}`)?.focus();
  opened = id;
  popup()?.classList.add("shown");
  popup()?.firstElementChild.focus();
}

let closing = Promise.resolve();

async function openPopup(id) {
  await closing;
  history[history.state?.popup ? "replaceState" : "pushState"]({ popup: id }, "");
  showPopup(id);
}

function closePopup() {
  if (!opened) return;
  showPopup();
  closing = new Promise((done) => (wentBack = done));
  history.back();
}

addEventListener("popstate", () => {
  showPopup(history.state?.popup);
  wentBack?.();
});

function tabInPopup(event) {
  const stops = [...popup().querySelectorAll("a, button:enabled, input:enabled:not([type=hidden])")];
  const at = stops.indexOf(document.activeElement);
  stops[event.shiftKey ? (at > 0 ? at : stops.length) - 1 : (at + 1) % stops.length].focus();
  event.preventDefault();
}

// The guard against double taps is told where the press was, and whether the person has
// chosen or typed something before it.
let sending = false, press = "confirm", edited = false, pressed;
addEventListener("click", ({ detail, clientX, clientY, target }) => {
  pressed = target.closest("button"); // Enter in a form clicks its first button too.
  press = detail ? `${Math.round(clientX)} ${Math.round(clientY)}` : "confirm";
}, true);

// What is typed or picked in such a form holds at once, and on any way of leaving the page.
let saving;
function save(form) {
  if (!form?.matches("[data-saves]") || !form.checkValidity()) return;
  saving = site.save(new URLSearchParams(new FormData(form)));
}
addEventListener("change", ({ target }) => save(target.form));
addEventListener("pagehide", () => edited && save(document.querySelector("[data-saves]")));

addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  const body = new URLSearchParams(new FormData(form));
  if (pressed?.form === form && pressed.name) body.append(pressed.name, pressed.value);
  event.preventDefault();
  if (sending) return;
  body.append("press", press);
  if (edited) body.append("edited", "");
  const toTable = pressed?.form === form && pressed.matches("[data-to-table], [name=play]");
  closePopup();
  sending = true;
  try {
    await Promise.all([closing, saving]);
    edited = false;
    await site.send(form.getAttribute("action"), body, toTable);
  } finally {
    sending = false;
  }
});

addEventListener("click", async (event) => {
  const target = event.target.closest("[data-share], [data-copy], a[data-swap], [aria-haspopup], [href='#'], .shown a");
  if (event.target === popup() || target?.matches("[href^='#']")) {
    event.preventDefault();
    target?.hash ? openPopup(target.hash.slice(1)) : closePopup();
  } else if (target?.closest(".shown")) {
    event.preventDefault();
    site.replace(target.getAttribute("href")); // It takes the place of the popup's entry.
  } else if (target?.dataset.share) navigator.share({ url: target.dataset.share }).catch(() => {});
  else if (target?.dataset.copy) {
    await navigator.clipboard.writeText(target.dataset.copy);
    target.classList.add("copied");
  } else if (target) {
    event.preventDefault();
    site.swap(target.getAttribute("href"));
  }
});

addEventListener("click", ({ target }) => target.closest("#hint")?.scrollBy({ top: 90, behavior: "smooth" }));
addEventListener("input", ({ target }) => {
  edited = true;
  if (target.dataset.twin) document.getElementById(target.dataset.twin).value = target.value;
});
addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
addEventListener("keydown", (event) => {
  const { key, altKey, ctrlKey, metaKey } = event;
  if (altKey || ctrlKey || metaKey) return;
  if (popup()) return key === "Tab" ? tabInPopup(event) : key === "Escape" && closePopup();
  // A digit belongs in the number field, which doesn't start with the focus since a phone's keyboard would cover the cards.
  if (/^\d$/.test(key)) document.querySelector("[type=number]")?.focus();
  document.getElementById({ ArrowLeft: "step-back", ArrowRight: "step-next" }[key])?.click();
  all("[aria-keyshortcuts]").find((each) => each.ariaKeyShortcuts === key)?.click();
});

for (const type of ["click", "keydown"]) addEventListener(type, allowSound);
// Where CSS has no unit for the visible height, a phone's toolbar would cover the cards.
if (!CSS.supports("height", "1dvh")) {
  const measure = () => root.style.setProperty("--vh", `${innerHeight / 100}px`);
  addEventListener("resize", measure);
  measure();
}
root.classList.add("scripted");
root.classList.toggle("can-share", "share" in navigator);
root.classList.toggle("can-copy", "clipboard" in navigator);
setInterval(tick, 250);
showPopup(history.state?.popup);
settle();
site.start({ show });
