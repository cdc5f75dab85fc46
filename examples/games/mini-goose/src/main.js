// Shows the shop, and turns taps into its four verbs.

import Phaser from "phaser";
import { tables } from "surefoot";
import { CREAM, GOLD, GREEN, INK, RED, paint } from "./art.js";
import { Shop } from "./shop.js";

const B = tables.balance;
const seatX = (seat) => 60 + seat * 120;
const ovenX = (oven) => 90 + oven * 150;
const css = (color) => `#${color.toString(16).padStart(6, "0")}`;

/** Everything that can be tapped: verb, place, centre and size. */
const CONTROLS = [
  ...[0, 1, 2, 3].map((seat) => ["serve", seat, seatX(seat), 280, 116, 240]),
  ...[0, 1, 2].map((oven) => ["make", oven, ovenX(oven), 510, 144, 160]),
  ["buy", 0, 122, 690, 224, 84],
  ["upgrade", 0, 358, 690, 224, 84],
];

export default class Restaurant extends Phaser.Scene {
  create() {
    paint(this);
    this.shop = new Shop((event, ...details) => this[event](...details));
    this.closed = false;
    this.guests = [];
    this.add.image(240, 400, "room");
    this.add.image(240, 385, "counter").setDepth(2);
    this.bars = this.add.graphics().setDepth(3);
    this.ovens = [0, 1, 2].map((oven) => ({
      body: this.add.image(ovenX(oven), 506, "oven"),
      fire: this.add.image(ovenX(oven), 551, "fire").setOrigin(0.5, 1),
      raw: this.add.image(ovenX(oven), 502, "raw"),
      roast: this.add.image(ovenX(oven), 502, "roast"),
      plus: this.label(ovenX(oven), 500, "+", 54, GOLD),
    }));
    this.pen = Array.from({ length: B.maxStock }, (_, i) => this.add.image(44 + i * 56, 620, "goose"));
    this.buttons = { buy: this.button(122, 692), upgrade: this.button(358, 692) };
    this.add.image(30, 32, "coin");
    this.purse = this.label(54, 32, "", 28, GOLD).setOrigin(0, 0.5);
    this.clock = this.label(464, 32, "", 28).setOrigin(1, 0.5);
    this.streak = this.label(310, 33, "", 18, GOLD);
    this.label(16, 66, "Rent", 15).setOrigin(0, 0.5);
    this.label(250, 66, "Reputation", 15).setOrigin(0, 0.5);
    this.hint = this.label(240, 764, "", 19);
    for (const [verb, place, ...area] of CONTROLS) {
      this.add.zone(...area).setInteractive().on("pointerdown", () => this.act(verb, place));
    }
  }

  act(verb, place) {
    if (!this.shop.can(verb, place)) return;
    this.shop[verb](place);
    const pressed = verb === "make" ? this.ovens[place].body : this.buttons[verb]?.face;
    if (pressed) this.tweens.add({ targets: pressed, scale: { from: 0.92, to: 1 }, duration: 140 });
  }

  update(time, delta) {
    if (this.closed) return;
    this.shop.pass(delta / 1000);
    this.bars.clear();
    this.showTakings();
    this.showKitchen(time);
    this.showGuests(time);
    if (this.shop.phase !== "playing") this.close();
  }

  showTakings() {
    const { shop } = this;
    const left = Math.max(0, Math.ceil(B.daySeconds - shop.seconds));
    this.purse.setText(`${shop.coins} / ${B.goal}`);
    this.clock.setText(`${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    this.streak.setText(shop.streak > 1 ? `${shop.streak} in a row` : "");
    this.bar(16, 78, 214, shop.coins / B.goal, GOLD);
    this.bar(250, 78, 214, shop.reputation / 100, shop.reputation < 30 ? RED : GREEN);
    this.hint.setText(this.advice());
  }

  showKitchen(time) {
    const { shop } = this;
    this.ovens.forEach(({ fire, raw, roast, plus }, oven) => {
      const goose = shop.ovens[oven];
      const done = goose?.heat >= 1;
      const keeps = done ? 1 - goose.kept / B.burnSeconds : 1;
      plus.setVisible(!goose).setAlpha(shop.stock ? 1 : 0.2);
      fire.setVisible(!!goose).setScale(1, 0.7 + shop.upgrades * 0.25 + Math.sin(time / 70 + oven) / 8);
      raw.setVisible(!!goose && !done);
      roast.setAlpha(goose ? goose.heat ** 2 : 0).setScale(done ? 1.06 + Math.sin(time / 110) / 20 : 1);
      roast.setTint(0x010101 * Math.round(255 * Math.min(1, 0.3 + keeps * 1.4)));
      const color = !done ? GOLD : keeps > 0.4 ? GREEN : RED;
      if (goose) this.bar(ovenX(oven) - 52, 561, 104, done ? keeps : goose.heat, color);
    });
    this.pen.forEach((goose, i) => {
      goose.setAlpha(i < shop.stock ? 1 : 0.08).setAngle(i < shop.stock ? 5 * Math.sin(time / 200 + i) : 0);
    });
    const bargain = shop.cratePrice < B.goosePrice * B.crateSize * 0.8 ? ", a bargain!" : "";
    const hottest = shop.upgrades >= B.maxUpgrades;
    this.buttons.buy.show(`Buy ${B.crateSize} geese`, `${shop.cratePrice} coins${bargain}`);
    this.buttons.upgrade.show("Hotter fire", hottest ? "at its hottest" : `${shop.upgradePrice} coins`);
    for (const [verb, { face }] of Object.entries(this.buttons)) face.setAlpha(shop.can(verb) ? 1 : 0.45);
  }

  showGuests(time) {
    this.shop.seats.forEach((guest, seat) => {
      if (!guest) return;
      const calm = 1 - guest.waited / guest.patience;
      const { body, order } = this.guests[seat];
      body.setAngle(calm < 0.25 ? 5 * Math.sin(time / 40) : 0);
      order.setScale(this.shop.can("serve", seat) ? 1.05 + Math.sin(time / 110) / 20 : 1);
      this.bar(seatX(seat) - 42, 390, 84, calm, calm > 0.5 ? GREEN : calm > 0.25 ? GOLD : RED);
    });
  }

  advice() {
    const { shop } = this;
    if (!shop.roasted) return "Tap an oven to roast a goose";
    if (!shop.sold && shop.ready.length) return "It's done! Tap a guest to serve";
    if (shop.rush) return "Dinner rush!";
    if (!shop.stock) return "The pen is empty. Buy geese";
    return shop.sold ? "Serve on green for a tip" : `Make ${B.goal} coins before closing`;
  }

  // What the shop tells.

  arrived(seat) {
    const { kind, wants, pays } = this.shop.seats[seat];
    const order = this.add.container(0, -104, [
      this.add.image(0, 0, "bubble"),
      this.add.image(-18, -4, "roast").setScale(0.55),
      this.label(28, -4, pays > 1 ? "$$" : `×${wants}`, 22, pays > 1 ? RED : INK),
    ]);
    const body = this.add.image(0, 0, kind);
    const figure = this.add.container(seatX(seat), 340, [body, order]).setDepth(1).setAlpha(0);
    this.tweens.add({ targets: figure, y: 302, alpha: 1, duration: 300, ease: "Back.out" });
    this.guests[seat] = { figure, body, order };
  }

  plated(oven, seat) {
    const dish = this.add.image(ovenX(oven), 502, "roast").setDepth(4);
    this.fling(dish, { x: seatX(seat), y: 352, scale: 0.6, duration: 260 });
  }

  paid(seat, bill) {
    this.seeOff(seat, `+${bill}`, GOLD);
    for (let i = 0; i < 4; i++) {
      const coin = this.add.image(seatX(seat), 350, "coin").setDepth(4);
      this.fling(coin, { x: 30, y: 32, delay: 150 + i * 70, duration: 420, ease: "Cubic.in" });
    }
  }

  left(seat) {
    this.seeOff(seat, "Hmph!", RED);
    this.cameras.main.shake(160, 0.008);
  }

  burnt(oven) {
    for (const drift of [-30, 0, 30]) {
      const puff = this.add.image(ovenX(oven), 500, "smoke").setDepth(4);
      this.fling(puff, { x: puff.x + drift, y: 410, scale: 2.4, alpha: 0, duration: 900 });
    }
  }

  seeOff(seat, words, color) {
    this.guests[seat].order.setVisible(false);
    this.fling(this.guests[seat].figure, { alpha: 0, delay: 250, duration: 250 });
    const cry = this.label(seatX(seat), 220, words, 30, color).setStroke(css(INK), 5).setDepth(4);
    this.fling(cry, { y: 165, duration: 700, ease: "Cubic.out" });
  }

  close() {
    const { phase, ruin, sold, burnt, seconds } = this.shop;
    const won = phase === "won";
    const again = this.button(240, 560);
    again.show("Open again", "a new day");
    again.face.setSize(220, 76).on("pointerdown", () => this.scene.restart());
    // A thumb that is still busy must not skip the result.
    this.time.delayedCall(900, () => again.face.setInteractive());
    const card = this.add.container(0, 0, [
      this.add.rectangle(240, 400, 480, 800, INK, 0.96),
      this.add.image(240, 250, won ? "goose" : "roast").setScale(1.6).setTint(won ? 0xffffff : 0x555555),
      this.label(240, 340, won ? "The rent is paid!" : "Closed for good", 40, won ? GOLD : CREAM),
      this.label(240, 400, won ? `It took ${Math.round(seconds)} seconds. Beat that!` : ruin, 20),
      this.label(240, 440, `${sold} sold, ${burnt} burnt`, 20),
      again.face,
    ]);
    this.tweens.add({ targets: card.setDepth(9), alpha: { from: 0, to: 1 }, duration: 300 });
    this.closed = true;
  }

  // Parts.

  label(x, y, text, size, color = CREAM) {
    const style = { font: `bold ${size}px system-ui, sans-serif`, color: css(color), resolution: 2 };
    return this.add.text(x, y, text, style).setOrigin(0.5);
  }

  button(x, y) {
    const lines = [this.label(0, -15, "", 23, INK), this.label(0, 13, "", 17, INK)];
    const face = this.add.container(x, y, [this.add.image(0, 0, "button"), ...lines]);
    return { face, show: (...texts) => lines.forEach((line, i) => line.setText(texts[i])) };
  }

  bar(x, y, width, share, color) {
    this.bars.fillStyle(0x000000, 0.4).fillRect(x, y, width, 10);
    this.bars.fillStyle(color).fillRect(x, y, width * Math.min(1, share), 10);
  }

  fling(thing, motion) {
    this.tweens.add({ targets: thing, ...motion, onComplete: () => thing.destroy() });
  }

  _forensicsView() {
    const open = CONTROLS.filter(([verb, place]) => this.shop.can(verb, place));
    const actions = open.map(([verb, place, x, y]) => [`${verb}:${place}`, { tap: [x, y] }]);
    return { ...this.shop, actions: Object.fromEntries(actions) };
  }
}
