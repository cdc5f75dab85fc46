// Text, panels and buttons, all centred on their (x, y).

import { theme } from "./backdrop.js";
import { INK, box, darker, lighter, paint } from "./canvas.js";

const FONT = '"Trebuchet MS", "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';
const SMALLEST = 14;
// Chinese has no spaces, so a line may break after any of its characters, but not before punctuation.
const UNBROKEN = /(?:[!-~¡-ԯ]{1,24}|\S)[，。！？、：；）]*\s*/gu;

function wrap(words, context, width) {
  return words.split("\n").flatMap((paragraph) => {
    const lines = [""];
    for (const word of paragraph.match(UNBROKEN) ?? []) {
      if (lines.at(-1) && context.measureText((lines.at(-1) + word).trim()).width > width) lines.push("");
      lines[lines.length - 1] += word;
    }
    return lines.map((line) => line.trim());
  });
}

/** With a `width` it wraps, and shrinks to fit in `lines`. What still does not fit is cut short. */
export function addText(scene, x, y, words, { size = 20, color = "#ffffff", width, lines = 1, outline = false } = {}) {
  const style = { fontFamily: FONT, fontSize: size, fontStyle: "bold", color, align: "center", padding: { y: 3 } };
  const stroke = outline ? { stroke: INK, strokeThickness: 5 } : {};
  const text = scene.add.text(x, y, width ? "" : words, { ...style, ...stroke }).setOrigin(0.5);
  if (!width) return text;
  const wrapped = () => wrap(String(words), Object.assign(text.context, { font: `bold ${size}px ${FONT}` }), width);
  while (size > SMALLEST && wrapped().length > lines) size--;
  const all = wrapped();
  const shown = all.slice(0, lines).join("\n");
  return text.setFontSize(size).setText(all.length > lines ? `${shown.slice(0, -1)}…` : shown);
}

export function addPanel(scene, x, y, width, height, color = theme.panel) {
  const key = paint(scene, `panel ${color} ${width}x${height}`, width, height, (pen) => {
    const path = box(1, 1, width - 2, height - 2, Math.min(22, height / 4));
    pen.fade(path, [lighter(color, 0.08), color], 0, height).line(path, lighter(color, 0.25), 2);
  });
  return scene.add.image(x, y, key);
}

/** Returns its face and its label. */
export function addButton(scene, x, y, label, onTap, { width = 220, height = 58, color = theme.accent } = {}) {
  const key = paint(scene, `button ${color} ${width}x${height}`, width, height, (pen) => {
    pen.fill(box(0, 5, width, height - 5, 16), darker(color, 0.4));
    pen.fade(box(0, 0, width, height - 5, 16), [lighter(color), color], 0, height);
  });
  const face = scene.add.image(x, y, key).setInteractive({ useHandCursor: true }).on("pointerdown", onTap);
  return [face, addText(scene, x, y - 2, label, { size: 24, color: INK, width: width - 20 })];
}
