// Runs the page's own fold. Each line in is a log; each line out, its cards after every entry.
import { createInterface } from "node:readline";
import { runnerImport } from "../../web/node_modules/vite/dist/node/index.js";

const fold = new URL("../../web/src/log/fold.ts", import.meta.url).href;
const { Log } = (await runnerImport(fold)).module;

function cardsOf(log) {
  const background = [...log.runs.values()].filter((run) => run.delegated?.background);
  return {
    asked: [...log.cards.values()].map(({ asked, run, open, answer }) => ({
      id: asked.card,
      run: run.id,
      kind: asked.kind,
      title: asked.title,
      options: asked.options,
      status: open ? "waiting" : answer === undefined ? "cancelled" : "done",
    })),
    progress: background.map((run) => ({
      id: run.id,
      title: run.delegated.title,
      status: log.status(run).replace("completed", "done"),
    })),
  };
}

for await (const line of createInterface(process.stdin)) {
  const log = new Log();
  const cards = JSON.parse(line).map((entry) => (log.apply(entry), cardsOf(log)));
  console.log(JSON.stringify(cards));
}
