// Measures pages for test_layout.py. `load` takes their HTML once, and `faults` shows each in turn.

(longName) => {
  const FINGER = 43.5, SLACK = 2.5;
  const CONTROLS = "a[href], button, summary, label, input:not([type=radio])";
  // Within one of these, pictures and badges lie on each other by design. Two texts never may.
  const STACKS = `.hand, .trick, .fan, .open, .cards, .meld, .played, .pile, .mine, .winners, .faces, .swap,
    .seat, .player, .trump, .unseen li, .guesses label, .targets span, .portraits label, .ways, .stage ul, .evidence ul`;
  // These lie behind the rest.
  const BACKDROPS = ".pause *, .scene, .partners, .fan *, [type=radio]";
  // These come and go over the rest. They must be whole, and a bubble or chip must leave NEEDED things free.
  const FLOATING = ".said, .remarks, .panel.melds", BUBBLES = ".said, .letter .hand button .chip";
  const NEEDED = ".tip, .table :is(.card, .mini, .panel, .guess, .unseen), .felt .seat.top > :is(.face, .name)";
  // These must be in sight without scrolling. The invitation may be a link away once the seats are taken.
  const IN_SIGHT = `.result :is(tfoot, .buttons .button), .lobby :is(.last-row, [href='#invitation']), .report .bar a,
    .guessing .rivals .mini`;
  // The lower part of these is out of sight by design.
  const CROPPED = ".jass .hand *, .fan *, .cost small";
  const SCROLLING = ".stage, .targets, #hint, .popup > .sheet";

  const BLANK = document.createElement("canvas").toDataURL();
  const pages = new Map(), sheets = new Map();

  async function load(sources) {
    document.documentElement.classList.add("can-share", "can-copy");
    for (const link of document.querySelectorAll("[rel=stylesheet]")) link.remove();
    const loading = [];
    for (const [name, html] of Object.entries(sources)) {
      const page = new DOMParser().parseFromString(html, "text/html");
      const links = [...page.querySelectorAll("[rel=stylesheet]")].map((link) => link.getAttribute("href"));
      for (const href of links.filter((each) => !sheets.has(each))) {
        sheets.set(href, Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
        loading.push(new Promise((done) => (document.head.appendChild(sheets.get(href)).onload = done)));
      }
      // The style gives these pictures their size, and their art would take most of the time.
      for (const image of page.querySelectorAll("img:is(.card, .face, .pip), .invitation > img, use")) image.src ? (image.src = BLANK) : image.remove();
      const body = document.adoptNode(page.body);
      body.querySelector(".letter .hand input:enabled:not([type=hidden])")?.setAttribute("checked", "");
      for (const image of body.querySelectorAll("img")) {
        image.loading = "eager";
        if (!image.complete) loading.push(new Promise((done) => (image.onload = image.onerror = done)));
      }
      pages.set(name, { body, links, language: page.documentElement.lang });
    }
    await Promise.all(loading);
    await Promise.all([...document.fonts].map((font) => font.load()));
  }

  function show(name) {
    const { body, links, language } = pages.get(name);
    for (const [href, { sheet }] of sheets) if (sheet.disabled === links.includes(href)) sheet.disabled = !sheet.disabled;
    document.documentElement.lang = language;
    document.body = body;
    scrollTo(0, 0);
  }

  const around = ({ x, y, width, height }, w = width, h = height) =>
    ({ left: x + (width - w) / 2, right: x + (width + w) / 2, top: y + (height - h) / 2, bottom: y + (height + h) / 2 });
  const describe = ({ element, text }) =>
    text ? `"${text.slice(0, 24)}"` : `${element.localName}.${element.className.baseVal ?? element.className}`;

  // Lists each line of text and each element that is painted or tapped, with the boxes that clip it.
  function collect(element, clips, pinned, found) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.clipPath === "inset(50%)") return found;
    const rect = element.getBoundingClientRect(), visible = style.visibility === "visible";
    // A row of buttons that sticks to the bottom lets the page scroll under it.
    if (style.position === "sticky" && style.bottom !== "auto") pinned = element;
    const control = element.matches(CONTROLS), picture = ["img", "svg"].includes(element.localName);
    if (visible && rect.width && (control || picture || style.backgroundColor !== "rgba(0, 0, 0, 0)")) {
      // The offset sizes are those before a card is tilted.
      found.push({ element, control, clips, pinned, ...around(rect, element.offsetWidth, element.offsetHeight) });
    }
    if (picture) return found;
    if (style.overflowX !== "visible") clips = element.matches(SCROLLING) ? [{ ...around(rect), scrolls: true }] : [...clips, around(rect)];
    for (const node of element.matches("details:not([open])") ? [element.firstElementChild] : element.childNodes) {
      if (node.nodeType === Node.ELEMENT_NODE) collect(node, clips, pinned, found);
      else if (visible && node.data.trim()) {
        const range = new Range(), text = node.data.trim();
        range.selectNode(node);
        const lines = [...range.getClientRects()];
        // A line with an ellipsis is listed twice: whole, and as it is shown.
        for (const line of text === longName && style.textOverflow === "ellipsis" ? lines.slice(-1) : lines) {
          const box = around(line, line.width, 0.8 * parseFloat(style.fontSize));
          found.push({ element, text, clips, pinned, ...box });
        }
      }
    }
    return found;
  }

  function isCut(box, clip) {
    if (box.element.matches(".fan *")) return false;
    const sideways = box.left < clip.left - 1 || box.right > clip.right + 1;
    const below = box.bottom > clip.bottom + 1 && !box.element.matches(CROPPED);
    return sideways || (!clip.scrolls && (box.top < clip.top - 1 || below));
  }

  // Returns the part of a box that is in sight.
  const clipped = (box) => box.clips.reduce(
    (part, clip) => ({ ...part, top: Math.max(part.top, clip.top), bottom: Math.min(part.bottom, clip.bottom) }), box);

  // Returns the width and height of what two boxes have in common.
  const shared = (a, b) =>
    [Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)];

  function overlap(a, b) {
    if (Math.min(...shared(a, b)) < SLACK || a.pinned !== b.pinned) return false;
    if ((!a.text && a.element.contains(b.element)) || (!b.text && b.element.contains(a.element))) return false;
    const stack = a.element.closest(STACKS);
    const stacked = stack && (stack.contains(b.element) || b.element.closest(STACKS)?.contains(stack));
    return !stacked || (a.text && b.text && !a.element.closest(".played, .stage ul, .evidence ul"));
  }

  // Returns the width and height that are free for a finger. A card in a fan has the next on top.
  function tapSize({ element, left, right, top, bottom }) {
    const card = element.closest(".jass .hand li");
    if (!card) return [right - left, bottom - top];
    const own = around(card.getBoundingClientRect(), card.offsetWidth, card.offsetHeight);
    let [width, height] = [own.right - own.left, innerHeight - own.top];
    for (let next = card.nextElementSibling; next; next = next.nextElementSibling) {
      const other = around(next.getBoundingClientRect(), next.offsetWidth, next.offsetHeight);
      if (other.top - own.top < 30) width = Math.min(width, other.left - own.left);
      else if (Math.abs(other.left - own.left) < FINGER) height = Math.min(height, other.top - own.top);
    }
    return [width, height];
  }

  function* covered() {
    for (const bubble of document.querySelectorAll(BUBBLES)) {
      if (!bubble.offsetWidth || getComputedStyle(bubble).visibility !== "visible") continue;
      const a = bubble.getBoundingClientRect();
      for (const element of document.querySelectorAll(NEEDED)) {
        if (getComputedStyle(element).visibility !== "visible") continue;
        const b = around(element.getBoundingClientRect(), element.offsetWidth, element.offsetHeight);
        if (Math.min(...shared(a, b)) >= SLACK) yield `"${bubble.textContent}" covers ${describe({ element })}`;
      }
    }
  }

  function* outOfSight() {
    const row = document.querySelector(".last-row"), inviting = document.querySelector("[name=sit]");
    const question = document.querySelector(".outlook")?.offsetHeight ? ".outlook" : ".call header > *";
    for (const element of document.querySelectorAll([IN_SIGHT, question, ...(inviting ? ["#invitation"] : [])].join())) {
      const { top, bottom, height } = element.getBoundingClientRect();
      const limit = row && !row.contains(element) ? row.getBoundingClientRect().top : innerHeight;
      const hidden = height < 8 || element.closest("header")?.offsetHeight < 8;
      if (hidden || top < 0 || bottom > limit + 1) yield `${describe({ element })} is out of sight`;
    }
  }

  function* measure(root, inset) {
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth) yield "the page scrolls sideways";
    if (scrollHeight > innerHeight && document.querySelector(".table")) yield "the table scrolls";
    const screen = { left: inset, right: innerWidth - inset, top: 0, bottom: scrollHeight };
    const boxes = collect(root, [screen], null, []).filter(({ element }) => !element.matches("body, .popup"));
    for (const box of boxes) {
      const { element, text, control } = box;
      if (box.clips.some((clip) => isCut(box, clip))) yield `${describe(box)} is cut`;
      const holder = text && element.closest("button, .button, .chip, label, .player, .prompt, .slate");
      const around = holder && boxes.find((each) => each.element === holder && !each.text);
      if (around && isCut(box, around)) yield `${describe(box)} sticks out`;
      if (control && !(element.localName === "label" && element.control?.type !== "radio")) {
        const size = tapSize(box);
        if (Math.min(...size) < FINGER) yield `${describe(box)} is ${size.map(Math.round).join("×")} to tap`;
      }
      if (element.matches(".hand img, .trick img") && box.right - box.left < FINGER) yield `a card is ${Math.round(box.right - box.left)} wide`;
    }
    const solid = boxes.filter(({ element }) => !element.matches(BACKDROPS) && !element.closest(FLOATING)).map(clipped);
    for (const [at, a] of solid.entries()) {
      for (const b of solid.slice(at + 1)) if (overlap(a, b)) yield `${describe(a)} overlaps ${describe(b)}`;
    }
  }

  // Returns the faults of all pages and their popups at this size, which has that `inset` on each side.
  function faults(inset) {
    const found = {}, seen = new Set();
    for (const name of pages.keys()) {
      show(name);
      const own = [...measure(document.body, inset), ...covered(), ...outOfSight()];
      for (const popup of document.querySelectorAll(".popup")) {
        if (seen.has(popup.innerHTML)) continue;
        seen.add(popup.innerHTML);
        popup.classList.add("shown");
        own.push(...[...measure(popup, inset)].map((fault) => `#${popup.id}: ${fault}`));
        popup.classList.remove("shown");
      }
      if (own.length) found[name] = [...new Set(own)];
    }
    return found;
  }

  return { load, show, measure, faults };
}
