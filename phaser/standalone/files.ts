// There is no network, so requests are answered from the files inside the page.

/** Base64 data URLs, by path. */
declare const FILES: Record<string, string>;

Object.defineProperty(document, "baseURI", { value: ROOT });

/** The path that an address has in the game's folder, whether or not a file is there. */
function pathOf(address: string | URL, from = ROOT): string | undefined {
  const beside = location.href.replace(/[?#].*/, "").replace(/[^/]*$/, "");
  const href = new URL(address, from).href.replace(/[?#].*/s, "");
  const root = [ROOT, beside].find((root) => root && href.startsWith(root));
  return root && unescaped(href.slice(root.length)).replace(/\/+/g, "/").replace(/^\//, "");
}

function bytesAt(path: string): Uint8Array<ArrayBuffer> {
  const binary = atob(FILES[path].slice(FILES[path].indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

const textAt = (path: string) => new TextDecoder().decode(bytesAt(path));

function jsonAt(path: string): any {
  try {
    return JSON.parse(textAt(path));
  } catch (error: any) {
    throw new FileError(`${path} is not valid JSON: ${error.message}`);
  }
}

/** Phaser's loader goes on without a file, and would leave the player guessing. */
function hasOrReports(path: string): boolean {
  if (!Object.hasOwn(FILES, path)) showError(`${path} is not in the game.`);
  return Object.hasOwn(FILES, path);
}

const browserFetch = fetch;
window.fetch = async (asked, options) => {
  const path = pathOf(asked instanceof Request ? asked.url : asked);
  if (path === undefined) return browserFetch(asked, options);
  if (!hasOrReports(path)) return new Response(null, { status: 404 });
  const headers = { "Content-Type": FILES[path].slice("data:".length, FILES[path].indexOf(";")) };
  return Object.assign(new Response(bytesAt(path), { headers }), { json: async () => jsonAt(path) });
};

/** An asynchronous XMLHttpRequest that asks `fetch`. */
class InlineRequest extends EventTarget {
  static DONE = 4;
  url = "";
  responseType = "";
  aborted = false;

  open(_method: string, url: string) {
    this.url = url;
  }
  setRequestHeader() {}
  overrideMimeType() {}
  abort() {
    this.aborted = true;
  }

  async send() {
    const answer = await fetch(this.url);
    const readers = { blob: "blob", arraybuffer: "arrayBuffer", json: "json" } as const;
    const response = await answer[readers[this.responseType as "blob"] ?? "text"]();
    if (this.aborted) return;
    Object.assign(this, { readyState: 4, status: answer.status, response, responseText: response });
    for (const type of ["readystatechange", "load", "loadend"]) {
      this.addEventListener(type, (event) => (this as any)[`on${type}`]?.(event), { once: true });
      this.dispatchEvent(new ProgressEvent(type));
    }
  }
}
Object.assign(window, { XMLHttpRequest: InlineRequest });
