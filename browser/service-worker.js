// Keeps one version's files for use offline. The build puts VERSION and FILES above this line.
// Each version has a folder of its own, so a page that runs can never get another one's file.

const PREFIX = `cardtable ${registration.scope} `, FOLDER = `${registration.scope}${VERSION}/`;

addEventListener("install", (event) => {
  const fill = (cache) => cache.addAll(FILES.map((name) => FOLDER + name));
  event.waitUntil(caches.open(PREFIX + VERSION).then(fill).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// A page that opens takes over from any other, so no page needs the earlier versions any more.
async function deleteEarlierVersions() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, Math.max(names.indexOf(PREFIX + VERSION), 0)).map((name) => caches.delete(name)));
}

async function answer(event) {
  const { request } = event, [path, query] = request.url.slice(registration.scope.length).split("#")[0].split("?");
  const opensApp = request.mode === "navigate" && ["", "index.html"].includes(path);
  if (opensApp) event.waitUntil(deleteEarlierVersions());
  const cached = await caches.match(opensApp ? `${FOLDER}start.data` : registration.scope + path);
  if (cached) return opensApp ? new Response(cached.body, { headers: { "content-type": "text/html; charset=utf-8" } }) : cached;
  // A page's link that is opened in a new tab leads into the version's folder.
  const [link, page] = path.match(/^v-[0-9a-f]+\/([\w-]*)$/) ?? [];
  return link ? Response.redirect(`${registration.scope}#${page}${query ? `?${query}` : ""}`) : fetch(request);
}

addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event)));
