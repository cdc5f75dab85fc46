// The frame has no network, so requests are answered from the files inside the page.

/** Base64, by path. */
declare const FILES: Record<string, string>;

const ROOT = "http://game.localhost/";
// The host and the game see their own folder, wherever the page has been put.
Object.defineProperty(document, "baseURI", { value: ROOT });

function bytesAt(url: URL): Uint8Array<ArrayBuffer> | undefined {
  const path = decodeURIComponent(url.pathname.slice(1));
  if (!url.href.startsWith(ROOT) || !Object.hasOwn(FILES, path)) return;
  return Uint8Array.from(atob(FILES[path]), (character) => character.charCodeAt(0));
}

window.fetch = async (asked) => {
  const bytes = bytesAt(new URL(asked instanceof Request ? asked.url : asked, ROOT));
  return new Response(bytes, { status: bytes ? 200 : 404 });
};

/** As much of XMLHttpRequest as Phaser's loader uses. */
class InlineRequest {
  url = "";
  responseType = "";
  onload?: (event: { target: InlineRequest }) => void;

  open(_method: string, url: string) {
    this.url = url;
  }
  setRequestHeader() {}
  overrideMimeType() {}
  abort() {
    this.onload = undefined;
  }

  async send() {
    const answer = await fetch(this.url);
    const read = ({ blob: "blob", arraybuffer: "arrayBuffer" } as const)[this.responseType as "blob"];
    const response = await answer[read ?? "text"]();
    Object.assign(this, { readyState: 4, status: answer.status, response, responseText: response });
    this.onload?.({ target: this });
  }
}
Object.assign(window, { XMLHttpRequest: InlineRequest });
