// Connects page.js to the server, which takes the forms and sends a live page's changes.
// It must run in Safari 15.0: see tests/web/test_safari.py.

const root = document.documentElement;
const SILENCE = 25_000; // The server says something every ten seconds.
const SOCKET_PATIENCE = 1000;
let show;

// The connection comes back by itself, and at once when a phone wakes. Some networks refuse a
// WebSocket or leave it hanging, so the page polls until its socket has brought a page.

let socket, polling, timer, pause = 200, needsPolling = false;
const liveAddress = () => new URL(document.body.dataset.live + location.search, location).href;

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  polling?.abort();
  socket = polling = null;
}

function lost() {
  hangUp();
  root.classList.add("lost");
  timer = setTimeout(connect, (pause = Math.min(2 * pause, 3000)));
}

function receive(message) {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
  root.classList.remove("lost");
  pause = 200;
  if (message.startsWith("<")) show(message);
  else if (message) go(message);
}

async function poll() {
  if (polling) return;
  const { signal } = (polling = new AbortController());
  clearTimeout(timer);
  timer = setTimeout(lost, 8000);
  try {
    for (let cursor = ""; !signal.aborted; ) {
      const answer = await fetch(liveAddress(), { signal, headers: { "x-cursor": cursor } });
      const message = await answer.text();
      if (signal.aborted) return;
      if (!answer.ok) return lost();
      needsPolling = true;
      cursor = answer.headers.get("x-cursor");
      receive(message);
    }
  } catch {
    if (!signal.aborted) lost();
  }
}

function connect() {
  if (!document.body.dataset.live) return;
  hangUp();
  timer = setTimeout(poll, needsPolling ? 0 : SOCKET_PATIENCE);
  try {
    socket = new WebSocket(liveAddress().replace("http", "ws"));
  } catch {
    return poll(); // Before 15.4, Safari doesn't count a socket as 'self' in the page's security policy.
  }
  socket.onclose = poll;
  socket.onmessage = ({ data }) => {
    if (!data.startsWith("<")) return; // Perhaps it came without the cookie. A poll will tell.
    polling?.abort();
    polling = null;
    needsPolling = false;
    socket.onclose = lost;
    socket.onmessage = ({ data }) => receive(data);
    receive(data);
  };
}

function go(address) {
  hangUp();
  location.replace(address);
}

let leaving = false;

// Sends a form, and goes where it leads.
async function send(action, body, toTable) {
  if (leaving) return;
  try {
    const request = new AbortController(), { signal } = request;
    setTimeout(() => request.abort(), 8000);
    const answer = await fetch(action ?? location, { method: "POST", body, signal, headers: { "x-live": 1 } });
    const next = answer.status === 204 && new URL(answer.headers.get("location"), location).href;
    // Back from the table then leads to the start page, which has the way to it.
    if (next && toTable) remember("./");
    if (!next) document.body.dataset.live ? lost() : show(await answer.text());
    else if (next === address()) document.body.dataset.live || location.reload();
    else {
      hangUp();
      leaving = true; // A second tap must not send this page's form while the next one loads.
      setTimeout(() => (leaving = false), 3000);
      location.assign(next);
    }
  } catch {
    // Nothing is sent again by itself: the card stays lifted, for another tap.
    document.body.dataset.live ? lost() : location.reload();
  }
}

const address = () => location.href.split("#")[0];
let remembered = location.search;

// Puts the address of what is shown in the history, and loads the page anew when Back changes it.
function remember(next, isNew) {
  history[isNew ? "pushState" : "replaceState"](null, "", next);
  remembered = location.search;
}

async function load(link) {
  const answer = await fetch(link);
  if (answer.status === 429) throw new Error("busy");
  return { address: answer.url, html: answer.ok ? await answer.text() : "" };
}

function start(page) {
  show = page.show;
  addEventListener("popstate", () => location.search !== remembered && location.reload());
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => (event.persisted && !document.body.dataset.live ? location.reload() : event.persisted && connect()));
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}

// The app, which runs without a server, has an object with the same functions.
globalThis.site = {
  start,
  send,
  save: (body) => fetch(location, { method: "POST", body, keepalive: true, headers: { "x-live": 1 } }).catch(() => {}),
  swap(link) {
    remember(link);
    connect();
  },
  replace: (link) => location.replace(link),
  assign: (link) => location.assign(link),
  address,
  remember,
  load,
};
