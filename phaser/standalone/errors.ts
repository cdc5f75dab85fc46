// A game that fails says why, where it would otherwise be a black screen.

/** The host and the game see their own folder at this address, wherever the page has been put. */
const ROOT = "http://game.localhost/";
/** In a stack, a line of the game's own code. */
const GAME_LINE = /game\.localhost\/(?!surefoot\/)([^\s:]+:\d+)/;
/** A browser refuses sound and full screen until the player has acted. The game goes on. */
const REFUSALS = ["NotAllowedError", "AbortError"];

let failed = false;

/** A file's name may hold a "%" of its own. */
const unescaped = (path: string) => path.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);

/** For the page whose frame this is, if there is one. */
function tellParent(message: { type: string; text?: string }): void {
  if (parent !== window) parent.postMessage(message, "*");
}

/** Only the first, since the others tend to follow from it. */
function showError(text: string): void {
  if (failed) return;
  failed = true;
  tellParent({ type: "game.error", text });

  const chinese = navigator.language.startsWith("zh");
  const box = document.createElement("div");
  box.setAttribute("role", "alert");
  box.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 2147483647; max-height: 60%;
    overflow: auto; padding: 16px; background: #422826; color: #fff; font: 15px/1.5 system-ui;
    white-space: pre-wrap; overflow-wrap: anywhere`;
  const close = document.createElement("button");
  close.style.cssText = "float: right; margin-left: 12px; font: inherit";
  close.textContent = chinese ? "关闭" : "Close";
  close.onclick = () => box.remove();
  const heading = document.createElement("b");
  heading.textContent = chinese ? "游戏出错了" : "The game has an error";
  box.append(close, heading, `\n${text}`);
  document.body.append(box);
}

/** A fault in the game's files, whose message names the place. */
class FileError extends Error {}

function describe(error: any): string {
  if (error instanceof FileError) return error.message;
  const place = GAME_LINE.exec(error?.stack ?? "")?.[1];
  return place ? `${unescaped(place)}: ${error}` : String(error);
}

addEventListener("error", (event) => showError(describe(event.error ?? event.message)));
addEventListener("unhandledrejection", ({ reason }) => {
  if (!REFUSALS.includes(reason?.name)) showError(describe(reason));
});
// While the game has the keyboard, the page around it does not hear that the user is back.
addEventListener("focus", () => tellParent({ type: "game.focus" }));
