// Colours, and a pen that draws SVG paths into a texture.

export const COLORS = {
  red: "#f0524f", orange: "#fb923c", yellow: "#fcd23f", green: "#5cc65a", teal: "#2fc9bd", blue: "#4a9df5",
  purple: "#a273f0", pink: "#f888bb", brown: "#b07a4a", gray: "#9aa4b5", white: "#f4f6fb",
};
export const INK = "#1d1b33";

/** "#rrggbb" as the number that Phaser takes. */
export const hex = (color) => parseInt(color.slice(1), 16);

/** The colour that lies `amount` of the way from one to the other. */
export function mix(from, to, amount) {
  const channel = (color, at) => parseInt(color.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - amount) + channel(to, at) * amount));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
export const lighter = (color, amount = 0.4) => mix(color, "#ffffff", amount);
export const darker = (color, amount = 0.3) => mix(color, INK, amount);

export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 1 ${2 * rx} 0a${rx} ${ry} 0 1 1 ${-2 * rx} 0Z`;

export function box(x, y, width, height, r = 0) {
  const corner = (dx, dy) => `a${r} ${r} 0 0 1 ${dx} ${dy}`;
  const [w, h] = [width - 2 * r, height - 2 * r];
  return `M${x + r} ${y}h${w}${corner(r, r)}v${h}${corner(-r, r)}h${-w}${corner(-r, -r)}v${-h}${corner(r, -r)}Z`;
}

class Pen {
  constructor(context) {
    this.context = Object.assign(context, { lineJoin: "round", lineCap: "round" });
  }

  fill(path, color) {
    this.context.fillStyle = color;
    this.context.fill(new Path2D(path));
    return this;
  }

  line(path, color, width = 4) {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width }).stroke(new Path2D(path));
    return this;
  }

  /** Fills with colours that run from `top` down to `bottom`. */
  fade(path, colors, top = 0, bottom = 100) {
    const gradient = this.context.createLinearGradient(0, top, 0, bottom);
    colors.forEach((color, i) => gradient.addColorStop(i / (colors.length - 1), color));
    return this.fill(path, gradient);
  }

  /** Outlined, and lit from above. For a picture that is 100 high. */
  solid(path, color) {
    return this.line(path, darker(color, 0.65), 7).fade(path, [lighter(color), color, darker(color, 0.25)]);
  }
}

/** Makes the texture, unless it is there already, and returns its key. */
export function paint(scene, key, width, height, draw) {
  if (!scene.textures.exists(key)) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    draw(new Pen(canvas.getContext("2d", { willReadFrequently: true })));
    scene.textures.addImage(key, canvas);
  }
  return key;
}
