// Those who choose inputs from the state: a game's own player, or a policy.

interface Chooser {
  /** Frames between two questions. */
  pause: number;
  choose(): unknown;
}

const PLAYER_SECONDS = 20;
const LOW_STOCK = 2;

// A worker made from a data URL has no origin, so it shares no channel or storage with the game.
// It is started before the game's code can get hold of `Worker`.
function startPlayer(source: string): Chooser {
  const asUrl = (code: string) => `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`;
  const worker = new Worker(asUrl(`(${answerQuestions})((${seeded})(${SEED}))`));
  const send = worker.postMessage.bind(worker);
  let settle: (reply: { input?: string; error?: string }) => void;
  worker.onmessage = ({ data }) => settle(data);
  worker.onerror = (event) => event.preventDefault();
  send(asUrl(`${source}\n//# sourceURL=player`));

  let held = "";
  async function choose() {
    const { promise, resolve } = Promise.withResolvers<Parameters<typeof settle>[0]>();
    settle = resolve;
    const error = `gave no answer in ${PLAYER_SECONDS} s`;
    const timer = realTimeout(resolve, PLAYER_SECONDS * 1000, { error });
    send(stringify([report.state, report.frame]));
    const reply = await promise;
    clearRealTimeout(timer);
    if (reply.error) report.player_fault = finding(`the player ${reply.error.replace(/\.?$/, ".")}`);
    if (!reply.input || reply.input === held) return null;
    const input = JSON.parse(reply.input);
    // What is held already needs no trip to the keyboard.
    if (input?.keys || input?.finger !== undefined) held = reply.input;
    else if (input?.wait === undefined) held = "";
    return input;
  }
  return { pause: 2, choose };
}

/** Runs in the worker. The first message is the player's module, and each later one a state. */
function answerQuestions(random: () => number): void {
  const answer = postMessage.bind(self) as (reply: object) => void;
  let loading: Promise<any> | undefined;
  let time = 0;
  Math.random = random;
  Date.now = performance.now = () => time;
  onmessage = async ({ data }) => {
    if (!loading) return void (loading = import(data)).catch(() => {});
    try {
      const [state, frame] = JSON.parse(data);
      time = (frame * 1000) / 60;
      const { default: player } = await loading;
      if (typeof player !== "function") return answer({ error: "has no function as its default export" });
      answer({ input: JSON.stringify(await player(state, frame)) });
    } catch (error: any) {
      const line = /\bplayer:(\d+):\d+/.exec(error?.stack)?.[1];
      answer({ error: `threw ${String(error).replace(/data:\S+/g, "its file")}${line ? ` at line ${line}` : ""}` });
    }
  };
}

const policyRandom = seeded(SEED + 1000);
const POLICIES: Record<string, (names: string[]) => string | undefined> = {
  business(names) {
    const verbs = ["serve", "make", ...(report.state?.stock >= LOW_STOCK ? [] : ["buy"]), "upgrade"];
    return verbs.flatMap((verb) => names.filter((name) => name.split(":")[0] === verb))[0];
  },
  random: (names) => names[Math.floor(policyRandom() * (names.length + 1))],
};

/** With the move itself, it makes three taps a second. */
function startPolicy(policy: string): Chooser {
  function choose() {
    const actions = report.state?.actions ?? {};
    if (typeof actions === "object" && !Array.isArray(actions)) {
      return actions[POLICIES[policy](Object.keys(actions))!];
    }
    report.player_fault = finding(`state.actions should be like {"buy": {"tap": [90, 500]}}`);
  }
  return { pause: 16, choose };
}
