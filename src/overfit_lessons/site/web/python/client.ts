import { cacheKey, cacheName } from "./download";
import { failure } from "./failure";
import type { Argument, Manifest, Reply, Task } from "./messages";

// Known only while this bundle first runs.
const FOLDER = new URL("../python/", (document.currentScript as HTMLScriptElement).src).href;
const SHARED = Symbol.for("overfit-lessons:python");

type OnPrint = (text: string) => void;

interface Waiting {
  resolve: (result: string) => void;
  reject: (error: Error) => void;
  onPrint: OnPrint | undefined;
}

/** The page's one Python, whichever bundle asks first. Asking for it does not start it. */
export function sharedPython(): Python {
  const page = globalThis as { [SHARED]?: Python };
  page[SHARED] ??= new Python();
  return page[SHARED];
}

/** Start the shared Python in an idle moment, unless that would take a large download. */
export function startIfCached(): void {
  // On a busy machine, that moment might never come.
  const whenIdle = (act: () => void) =>
    "requestIdleCallback" in globalThis
      ? requestIdleCallback(act, { timeout: 2000 })
      : setTimeout(act);
  whenIdle(async () => {
    try {
      if (await isCached()) await sharedPython().start();
    } catch {
      // Nobody has asked for Python yet. Whoever does will try again, and hear why not.
    }
  });
}

/** Whether the browser holds every file but the library, which is small and changes often. */
async function isCached(): Promise<boolean> {
  if (location.protocol === "file:" || !(await caches.has(cacheName(FOLDER)))) return false;
  const [cache, { files }] = await Promise.all([caches.open(cacheName(FOLDER)), fetchManifest()]);
  const kept = (await cache.keys()).map(({ url }) => url);
  return Object.values(files).every(
    (file) => file === files.library || kept.includes(cacheKey(FOLDER, file)),
  );
}

function fetchManifest(): Promise<Manifest> {
  return fetch(`${FOLDER}manifest.json`, { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => {
      throw unavailable("Python could not be downloaded. Check your connection.");
    });
}

function unavailable(message: string): Error {
  return failure({ kind: "unavailable", message });
}

/**
 * Python, numpy and the course's library, in a worker. Use `sharedPython`, unless the work would
 * hold up a drag. A rejection's `cause` is described in failure.ts.
 */
export class Python {
  private session?: Session;

  /** Load Python, unless that is done or under way. After a failure, call it again to retry. */
  start(onProgress?: (fraction: number) => void): Promise<void> {
    const session = this.current();
    if (onProgress) session.listeners.add(onProgress);
    return session.ready;
  }

  /** Call a function such as "overfit_lessons.browser.lab.respond", which must return a string. */
  call(name: string, ...args: Argument[]): Promise<string> {
    return this.watch(() => undefined, name, ...args);
  }

  /** Like `call`, but also hear what the function prints, as it prints it. */
  async watch(onPrint: OnPrint, name: string, ...args: Argument[]): Promise<string> {
    const session = this.current();
    await session.ready;
    return session.ask({ name, args }, onPrint);
  }

  /** End the worker and reject what any feature has pending. The next use begins afresh. */
  stop(): void {
    this.session?.end(failure({ kind: "stopped" }));
  }

  private current(): Session {
    if (!this.session || this.session.ended) this.session = new Session();
    return this.session;
  }
}

/** The life of one worker. */
class Session {
  readonly listeners = new Set<(fraction: number) => void>();
  readonly ready: Promise<void>;
  ended = false;
  private worker?: Worker;
  private waiting: Waiting[] = [];

  constructor() {
    this.ready = this.answer().then(() => this.hear({ progress: 1 }));
    this.launch().catch((error) => this.end(error));
  }

  ask(task: Task, onPrint: OnPrint): Promise<string> {
    if (this.ended) return Promise.reject(failure({ kind: "stopped" }));
    this.worker?.postMessage(task);
    return this.answer(onPrint);
  }

  end(reason: Error): void {
    this.ended = true;
    this.worker?.terminate();
    this.waiting.shift()?.reject(reason);
    for (const { reject } of this.waiting.splice(0)) reject(failure({ kind: "stopped" }));
  }

  private answer(onPrint?: OnPrint): Promise<string> {
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, onPrint }));
  }

  private async launch(): Promise<void> {
    if (location.protocol === "file:") {
      throw unavailable(
        "Python cannot start in a page opened as a file. " +
          "Open the site from a web server, such as “overfit-lessons serve”.",
      );
    }
    const manifest = await fetchManifest();
    if (this.ended) return;
    this.worker = new Worker(new URL(manifest.worker, FOLDER), { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      console.warn(event.message);
      const why = event.message ? "This browser may be too old." : "Check your connection.";
      this.end(unavailable(`Python could not run. ${why}`));
    };
    this.worker.postMessage({ folder: FOLDER, files: manifest.files } satisfies Task);
  }

  private hear(reply: Reply): void {
    if ("progress" in reply) for (const listener of this.listeners) listener(reply.progress);
    else if ("printed" in reply) this.waiting[0]?.onPrint?.(reply.printed);
    else if ("result" in reply) this.waiting.shift()?.resolve(reply.result);
    else if (reply.kind === "raised") this.waiting.shift()?.reject(failure(reply));
    else this.end(failure(reply));
  }
}
