// The service worker, which keeps one whole build. A new one takes over once all tabs are closed,
// so a page never meets files of another build.

/** vite.config.ts puts it at the top of the built file. */
declare const BUILD: { files: string[]; version: string };

/** The types of workers cannot be loaded beside those of pages. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const clients: { claim(): Promise<void> };
const on = (type: string, listener: (event: WorkerEvent) => void) =>
  addEventListener(type, listener as EventListener);

const home = new URL(".", location.href).href;
// Other copies of the app may share the origin.
const family = `make24 ${home} `;
const cacheName = family + BUILD.version;

async function keepBuild(): Promise<void> {
  const paths = BUILD.files.map((file) => (file === "index.html" ? home : file));
  const cache = await caches.open(cacheName);
  await cache.addAll(paths.map((path) => new Request(path, { cache: "no-cache" })));
}

async function dropOtherBuilds(): Promise<void> {
  const others = (await caches.keys()).filter((it) => it.startsWith(family) && it !== cacheName);
  await Promise.all([clients.claim(), ...others.map((name) => caches.delete(name))]);
}

async function respond(request: Request): Promise<Response> {
  const url = request.url.replace(`${home}index.html`, home);
  return (
    (await caches.match(url, { cacheName, ignoreSearch: true, ignoreVary: true })) ?? fetch(request)
  );
}

on("install", (event) => event.waitUntil(keepBuild()));
on("activate", (event) => event.waitUntil(dropOtherBuilds()));
on("fetch", (event) => event.respondWith(respond(event.request)));
