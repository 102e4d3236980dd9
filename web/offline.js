// The service worker. It keeps one whole version of the site, and uses it when the network fails.
const PROGRAM = "{{program}}";
const PREFIX = `carom ${registration.scope} `;
const CACHE = `${PREFIX}{{version}}`;
const PATIENCE_MS = 4000;

addEventListener("install", (event) => {
  const files = [new Request("./", { cache: "no-cache" }), PROGRAM];
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(files)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const removeOld = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(removeOld).then(() => clients.claim()));
});

const kept = (request) => caches.match(request, { cacheName: CACHE });

/** The network comes first, so that a new version is used as soon as it is published. */
async function newestPage() {
  const fresh = await fetch("./", { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
  return fresh?.ok ? fresh : ((await kept("./")) ?? fetch("./"));
}

addEventListener("fetch", (event) => {
  const file = event.request.url.slice(registration.scope.length).split(/[?#]/)[0];
  if (file === "" || file === "index.html") event.respondWith(newestPage());
  if (file === PROGRAM) event.respondWith(kept(PROGRAM).then((copy) => copy ?? fetch(event.request)));
});
