// The official client, driven by lines of JSON. Each line is one run, and gets one line back.
import { createInterface } from "node:readline";
import { HttpAgent } from "@ag-ui/client";

const agents = new Map();
let warnings;
console.warn = (...words) => warnings.push(words.join(" "));
console.error = () => {};

for await (const line of createInterface({ input: process.stdin })) {
  const { url, headers, thread, content, keep, hangUpAt, ...parameters } = JSON.parse(line);
  if (!agents.has(thread)) agents.set(thread, new HttpAgent({ url, headers, threadId: thread }));
  const agent = agents.get(thread);
  if (keep !== undefined) agent.setMessages(agent.messages.slice(0, keep));
  if (content) agent.addMessage({ id: crypto.randomUUID(), role: "user", content });

  const events = [];
  warnings = [];
  const onEvent = ({ event }) => {
    events.push(event);
    if (event.type === hangUpAt) agent.abortRun();
  };
  const error = await agent.runAgent(parameters, { onEvent }).then(() => null, String);
  console.log(JSON.stringify({ events, error, warnings, messages: agent.messages }));
}
