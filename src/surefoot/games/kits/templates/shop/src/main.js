// Shows the shop, and turns taps and keys into its four verbs: buy, make, serve and upgrade.

import { tables } from "surefoot";
import { theme } from "./kit/backdrop.js";
import { COLORS, INK } from "./kit/canvas.js";
import { beep, burst, float, pop, shake } from "./kit/effects.js";
import { addPiece, texture } from "./kit/looks.js";
import { Meter, addGoal } from "./kit/meter.js";
import { GameScene } from "./kit/scene.js";
import { pace, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { addButton, addText } from "./kit/widgets.js";
import { Shop } from "./shop.js";
import { addStall, bubblePicture, buttonAt, customerAt, machineAt, machinePicture, productAt, stockAt } from "./stall.js";

const B = tables.balance;
const { customer, product, ingredient, target: TARGET } = settings;
const SECONDS = settings.seconds && Math.max(30, settings.seconds);
const VERBS = { buy: say("Buy", "进货"), make: say("Make", "制作"), serve: say("Serve", "招待"), upgrade: say("Upgrade", "升级") };
const CLOTHES = [...new Set([customer.color, "blue", "green", "pink", "orange", "purple"])];

const several = (length, make) => Array.from({ length }, (_, i) => make(i));

class Business extends GameScene {
  setUp() {
    this.shop = new Shop();
    addStall(this);
    this.goal = addGoal(this, say(`Goal: ${TARGET} coins`, `目标：${TARGET} 金币`), 764);
    this.customers = [];
    this.products = several(B.shelfSize, (slot) => addPiece(this, product, ...productAt(slot), 54).setDepth(2));
    this.crate = several(B.maxStock, (slot) => addPiece(this, ingredient, ...stockAt(slot), 42));
    this.machines = this.shop.machines.map((_, machine) => this.addMachine(machine));
    this.buttons = Object.keys(VERBS).map((verb, index) => this.addVerb(verb, index));

    this.shop.queue.forEach((_, place) => this.addArea(customerAt(place)[0], 250, 116, 190, "serve", place));
    this.addArea(240, 376, 480, 60, "serve");
    this.addArea(240, 618, 452, 62, "buy");
    this.onKey((key) => this.act(key === "Space" ? "serve" : Object.keys(VERBS)[key - 1]));
    this.step(0);
  }

  addArea(x, y, width, height, verb, at) {
    this.add.zone(x, y, width, height).setInteractive({ useHandCursor: true }).on("pointerdown", () => this.act(verb, at));
  }

  addMachine(machine) {
    const [x, y] = machineAt(machine);
    this.addArea(x, y, 140, 140, "make", machine);
    return {
      body: this.add.image(x, y, machinePicture(this, 0)).setName(settings.machine),
      filling: this.add.image(x, y + 12, texture(this, product, 54)),
      meter: new Meter(this, x, y + 73, 96),
    };
  }

  addVerb(verb, index) {
    const [x, y] = buttonAt(index);
    const [face, label] = addButton(this, x, y, VERBS[verb], () => this.act(verb), { width: 110, height: 66 });
    label.setFontSize(20).setY(y - 15);
    return { verb, face, note: addText(this, x, y + 12, "", { size: 15, color: INK }) };
  }

  /** The machine or place that a button or key acts on. */
  choose(verb) {
    return verb === "make" ? this.shop.machines.indexOf(null) : this.shop.nextInLine;
  }

  act(verb, at = this.choose(verb)) {
    if (this.phase !== "playing" || !verb) return;
    const { shop } = this;
    if (!shop.can(verb, at)) return this.refuse(verb, at);
    const paid = shop[verb](at);
    beep(this, verb === "serve" ? 880 : 520);
    pop(this, this.buttons.find((button) => button.verb === verb).face, 0.92);
    if (verb === "buy") for (const each of this.crate.slice(shop.stock - B.crateSize, shop.stock)) pop(this, each, 1.5);
    if (verb === "make") pop(this, this.machines[at].body, 1.1);
    if (verb === "upgrade") for (const { body } of this.machines) burst(this, body.x, body.y, "yellow", 10, 90);
    if (verb !== "serve") return;
    this.score += paid;
    burst(this, ...customerAt(at), "yellow", 12, 80);
    this.dismiss(at, `+${paid}`, theme.accent);
  }

  /** Says what is missing. */
  refuse(verb, at) {
    const { shop } = this;
    const poor = say("Not enough coins", "金币不够");
    const why = {
      buy: shop.coins < B.crateCost ? poor : say("No room for more", "放不下了"),
      make: !shop.stock ? say("Buy stock first", "请先进货") : shop.machines[at] === null ? say("The counter is full", "柜台满了") : say("Still working", "正在制作"),
      serve: shop.queue.some(Boolean) ? say("No order is ready", "还没做好") : say("Nobody is waiting", "还没有顾客"),
      upgrade: shop.upgrades < B.maxUpgrades ? poor : say("Fully upgraded", "已经满级"),
    }[verb];
    float(this, 240, 440, why);
    beep(this, 200, 150);
    for (const each of verb === "serve" ? this.customers.filter(Boolean) : []) pop(this, each.body, 1.08);
  }

  dismiss(place, words, color) {
    for (const part of this.customers[place].parts) part.destroy();
    this.customers[place] = null;
    float(this, ...customerAt(place), words, color);
  }

  // What the shop tells.

  arrived(place) {
    const [x, y] = customerAt(place);
    const color = CLOTHES[Math.floor(this.shop.demand - 1) % CLOTHES.length];
    const body = addPiece(this, { ...customer, color }, x, y, 96).setDepth(-20);
    const bubble = this.add.image(x, y - 92, bubblePicture(this));
    const wanted = this.add.image(x - 19, y - 105, texture(this, product, 36));
    const count = addText(this, x + 22, y - 105, `×${this.shop.queue[place].wants}`, { size: 21, color: INK });
    const meter = new Meter(this, x, y - 77, 72);
    this.tweens.add({ targets: body, y: { from: y + 70, to: y }, duration: 300, ease: "Back.Out" });
    this.customers[place] = { body, meter, parts: [body, bubble, wanted, count, ...meter.parts] };
  }

  left(place) {
    shake(this);
    this.dismiss(place, say("Too slow!", "太慢了！"), "#ff9a94");
  }

  made(machine) {
    burst(this, ...machineAt(machine), product.color, 6);
    pop(this, this.products[this.shop.shelf.length - 1] ?? this.products[0], 1.5);
  }

  spoiled() {
    float(this, ...productAt(0), say("Spoiled", "放坏了"), "#ff9a94");
  }

  step(dt) {
    const { shop } = this;
    for (const [event, at] of shop.pass(dt * pace)) this[event](at);
    this.show();
    const short = TARGET - shop.coins;
    if (short <= 0) this.end("won", say(`You made ${TARGET} coins in ${Math.ceil(this.elapsed)} seconds.`, `你用 ${Math.ceil(this.elapsed)} 秒赚到了 ${TARGET} 金币。`));
    else if (!shop.reputation) this.end("lost", say("Too many walked out. Your reputation is gone.", "等不及的顾客太多，口碑归零了。"));
    else if (SECONDS && this.elapsed >= SECONDS) this.end("lost", say(`Closing time, ${short} short of the goal.`, `打烊了，还差 ${short} 金币。`));
  }

  show() {
    const { shop } = this;
    this.goal.show(shop.coins / TARGET);
    this.crate.forEach((each, slot) => each.setVisible(slot < shop.stock));
    this.products.forEach((each, slot) => each.setVisible(slot in shop.shelf).setTint(shop.shelf[slot] > 0.7 * B.freshSeconds ? 0x99aa88 : 0xffffff));
    this.machines.forEach(({ body, filling, meter }, machine) => {
      const progress = shop.machines[machine];
      body.setTexture(machinePicture(this, shop.upgrades)).setAngle(progress ? Math.sin(this.elapsed * 30) : 0);
      filling.setVisible(progress !== null).setScale(0.4 + 0.6 * progress);
      meter.show(progress);
    });
    shop.queue.forEach((each, place) => each && this.customers[place].meter.show(each.patience, each.patience > 0.5 ? COLORS.green : COLORS.red));
    const coins = (cost) => say(`${cost} coin${cost > 1 ? "s" : ""}`, `${cost} 金币`);
    const notes = {
      buy: coins(B.crateCost),
      make: say(`${shop.stock} in stock`, `库存 ${shop.stock}`),
      serve: `+${coins(B.price)}`,
      upgrade: shop.upgrades < B.maxUpgrades ? coins(shop.upgradeCost) : say("at its best", "已满级"),
    };
    for (const { verb, face, note } of this.buttons) {
      face.setTint(shop.can(verb, this.choose(verb)) ? 0xffffff : 0xa0a0b4);
      note.setText(notes[verb]);
    }
  }

  figures() {
    return {
      [say("Coins", "金币")]: this.shop.coins,
      [say("Reputation", "口碑")]: this.shop.reputation,
      ...(SECONDS && { [say("Time", "时间")]: Math.max(0, Math.ceil(SECONDS - this.elapsed)) }),
    };
  }

  view() {
    const placeOf = { buy: () => stockAt(0), make: machineAt, serve: customerAt, upgrade: () => buttonAt(3) };
    const open = Object.keys(VERBS).filter((verb) => this.shop.can(verb, this.choose(verb)));
    const actions = Object.fromEntries(open.map((verb) => [verb, { tap: placeOf[verb](this.choose(verb)) }]));
    return { ...this.shop, making: this.shop.making, goal: TARGET, price: B.price, timed: !!SECONDS, actions };
  }
}

const Start = startScreen({
  goal: say(
    `Make ${TARGET} coins${SECONDS ? ` within ${SECONDS} seconds` : ""}. Quick service earns tips. Keep people waiting and your reputation falls: at 0 you lose.`,
    `${SECONDS ? `在 ${SECONDS} 秒内` : ""}赚到 ${TARGET} 金币。招待得快有小费；等太久会掉口碑，口碑归零就输。`,
  ),
  controls: say(
    "Tap the buttons, or the things themselves.\nKeys: 1 buy, 2 make, 3 serve, 4 upgrade.",
    "点击按钮，或直接点击货物、机器和顾客。\n键盘：1 进货，2 制作，3 招待，4 升级。",
  ),
  pieces: [ingredient, product, customer],
});

/** It offers an action, so that random play gets into the shop. */
class Opening extends Start {
  _forensicsView() {
    return { phase: "playing", ...new Shop(), making: 0, actions: { open: { key: "Enter" } } };
  }
}

export default [Opening, Business];
