// Sends the analysis board's forms without loading a page, and fetches the values as they sharpen.
// Everything works without it.

const one = (selector) => document.querySelector(selector);
let turn = Promise.resolve(), timer, pressed, shown = 0;

async function load(link) {
  const { address, html } = await site.load(link);
  return { address, main: new DOMParser().parseFromString(html, "text/html").querySelector("main.analysis") };
}

// Puts a fresh element in an old one's place, with the same focus and the same details open.
function swap(old, fresh) {
  const focus = old.contains(document.activeElement) && document.activeElement.id;
  for (const { id } of old.querySelectorAll("details[open]:not(#score)")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  old.replaceWith(fresh);
  if (focus) document.getElementById(focus)?.focus({ preventScroll: true });
}

function show({ address, main }, isNew) {
  if (!main) return site.assign(address);
  shown += 1;
  site.remember(address, isNew);
  swap(one("main"), main);
  watch(400);
}

function watch(pause) {
  clearTimeout(timer);
  if (one("main[data-waiting]")) timer = setTimeout(() => sharpen(shown, pause).catch(() => watch(3000)), pause);
}

async function sharpen(asked, pause) {
  if (document.hidden) return watch(1000);
  const answer = await load(site.address());
  if (asked !== shown) return;
  // A level that has played on leads to another address.
  if (!answer.main || answer.address !== site.address()) return show(answer);
  one("main").toggleAttribute("data-waiting", answer.main.hasAttribute("data-waiting"));
  for (const part of ["#values", "#brief"]) {
    const fresh = answer.main.querySelector(part);
    if (fresh.textContent !== one(part).textContent) swap(one(part), fresh);
  }
  watch(Math.min(2 * pause, 1500));
}

// Safari 15.0 doesn't say which button has sent a form.
addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-input]")) return;
  event.preventDefault();
  const fields = [...form.querySelectorAll("input:not([data-state])"), ...(pressed?.form === form && pressed.name ? [pressed] : [])];
  const input = fields.map(({ name, value }) => [name, value]);
  const goesBack = form.closest(".an-lines, .an-values");
  shown += 1;
  // Each input waits for the one before, and is added to the analysis that came back for that.
  turn = turn.then(async () => {
    const state = [...one("[data-input]").querySelectorAll("[data-state]")].map(({ name, value }) => [name, value]);
    const address = `${form.getAttribute("action")}?${new URLSearchParams([...state, ...input])}`;
    try {
      // Where an input takes cards off the board, the browser's Back leads to them too.
      const answer = await load(address), clears = answer.main && !one(".an-restore") && answer.main.querySelector(".an-restore");
      show(answer, clears || input.some(([name]) => name === "new" || name === "game"));
      if (clears || (goesBack && one(".an-middle").getBoundingClientRect().top < 0)) scrollTo(0, 0);
      else if (!form.closest(".an-side")) one(".an-problem")?.scrollIntoView({ block: "nearest" });
    } catch {
      site.assign(address);
    }
  });
});

// The page's own shortcuts are not meant for someone who is typing.
addEventListener("keydown", (event) => event.target.matches(".analysis input") && event.stopPropagation(), true);
// The app keeps this script while it shows other pages.
addEventListener("pageshown", () => {
  shown += 1;
  watch(400);
});
watch(400);
