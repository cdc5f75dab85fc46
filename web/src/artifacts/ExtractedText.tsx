/** The server's text of an Office file, which is not Markdown: a line is a block, and stays text. */
import { createElement, memo } from "react";

type Kind = "heading" | "item" | "row" | "text";

export const ExtractedText = memo(function ExtractedText({ text }: { text: string }) {
  const blocks: { kind: Kind; lines: string[] }[] = [];
  for (const line of text.split("\n").filter((each) => each.trim())) {
    const [kind, last] = [kindOf(line), blocks.at(-1)];
    if (last?.kind === kind && (kind === "item" || kind === "row")) last.lines.push(line);
    else blocks.push({ kind, lines: [line] });
  }
  return (
    <div className="prose">
      {blocks.map((block, index) => (
        <Block key={index} {...block} />
      ))}
    </div>
  );
});

/** The parts that lines such as `[slide 2]` begin. */
export function sections(text: string, marker: "slide" | "sheet") {
  const [, ...parts] = text.split(new RegExp(`^\\[${marker} (.+)\\]$`, "m"));
  return parts.flatMap((label, i) => (i % 2 ? [] : [{ label, body: parts[i + 1] ?? "" }]));
}

function kindOf(line: string): Kind {
  if (/^#{1,6} /.test(line)) return "heading";
  if (/^\s*- /.test(line) && !line.includes(" | ")) return "item";
  return / \|( |$)|^\| /.test(line) ? "row" : "text";
}

function Block({ kind, lines }: { kind: Kind; lines: string[] }) {
  const [first = "", ...rest] = lines;
  const cells = (line: string, tag: "th" | "td") =>
    line.split(/(?<=^| )\|(?= |$)/).map((cell, key) => createElement(tag, { key }, cell.trim()));
  switch (kind) {
    case "heading":
      return createElement(`h${first.indexOf(" ")}`, null, first.replace(/^#+ /, ""));
    case "item":
      return (
        <ul>
          {lines.map((line, key) => (
            <li key={key} style={{ marginLeft: `${line.indexOf("-") / 2}em` }}>
              {line.trim().slice(2)}
            </li>
          ))}
        </ul>
      );
    case "row":
      return (
        <div className="table" tabIndex={0}>
          <table>
            <thead>
              <tr>{cells(first, "th")}</tr>
            </thead>
            <tbody>
              {rest.map((line, key) => (
                <tr key={key}>{cells(line, "td")}</tr>
              ))}
            </tbody>
          </table>
        </div>
      );
    case "text":
      return <p>{first}</p>;
  }
}
