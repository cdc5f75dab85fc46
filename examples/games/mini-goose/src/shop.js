// The rules of the restaurant. Nothing here draws.

import { tables } from "surefoot";

const B = tables.balance;
const RUSH = [0.5, 0.7];
const GUESTS = [
  { kind: "regular", share: 0.55, wants: 1, pays: 1, patience: 1 },
  { kind: "family", share: 0.3, wants: 2, pays: 1, patience: 1.3 },
  { kind: "critic", share: 0.15, wants: 1, pays: 2, patience: 0.6 },
];

export class Shop {
  phase = "playing";
  seconds = 0;
  opening = { coins: B.startCoins, stock: B.startStock };
  coins = B.startCoins;
  stock = B.startStock;
  reputation = B.startReputation;
  upgrades = 0;
  streak = 0;
  /** Each is null, or a goose: `heat` rises to 1, then `kept` counts towards burning. */
  ovens = [null, null, null];
  seats = [null, null, null, null];
  nextGuest = 0.4;
  earned = 0;
  spent = 0;
  bought = 0;
  roasted = 0;
  sold = 0;
  burnt = 0;
  arrived = 0;

  #tell;

  /** `tell(event, place, amount)` hears what is worth showing. */
  constructor(tell) {
    this.#tell = tell;
  }

  get cratePrice() {
    const market = 1 + B.priceSwing * Math.sin(this.seconds / 3);
    return Math.max(1, Math.round(B.goosePrice * B.crateSize * market));
  }

  get upgradePrice() {
    return B.upgradePrice * (this.upgrades + 1);
  }

  get rush() {
    const day = this.seconds / B.daySeconds;
    return day > RUSH[0] && day < RUSH[1];
  }

  /** The ovens whose roast is done, nearest to burning first. */
  get ready() {
    const done = [0, 1, 2].filter((oven) => this.ovens[oven]?.heat >= 1);
    return done.sort((a, b) => this.ovens[b].kept - this.ovens[a].kept);
  }

  can(verb, place) {
    if (this.phase !== "playing") return false;
    switch (verb) {
      case "buy":
        return this.coins >= this.cratePrice && this.stock + B.crateSize <= B.maxStock;
      case "make":
        return this.stock > 0 && !this.ovens[place];
      case "serve":
        return !!this.seats[place] && this.ready.length >= this.seats[place].wants;
      case "upgrade":
        return this.coins >= this.upgradePrice && this.upgrades < B.maxUpgrades;
    }
  }

  buy() {
    this.#pay(this.cratePrice);
    this.stock += B.crateSize;
    this.bought += B.crateSize;
  }

  make(oven) {
    this.stock--;
    this.roasted++;
    this.ovens[oven] = { heat: 0, kept: 0 };
  }

  serve(seat) {
    const guest = this.seats[seat];
    const quickness = 1 - (2 * guest.waited) / guest.patience;
    this.streak = quickness > 0 ? this.streak + 1 : 0;
    const bill = B.dishPrice * guest.wants * guest.pays + Math.min(this.streak, B.maxTip);
    for (const oven of this.ready.slice(0, guest.wants)) {
      this.ovens[oven] = null;
      this.#tell("plated", oven, seat);
    }
    this.seats[seat] = null;
    this.sold += guest.wants;
    this.coins += bill;
    this.earned += bill;
    this.#regard(B.quickGain * quickness);
    this.#tell("paid", seat, bill);
  }

  upgrade() {
    this.#pay(this.upgradePrice);
    this.upgrades++;
  }

  pass(seconds) {
    if (this.phase !== "playing") return;
    this.seconds += seconds;
    this.#roast(seconds);
    this.#wait(seconds);
    this.#welcome(seconds);
    if (this.coins >= B.goal) this.phase = "won";
    else if (this.ruin) this.phase = "lost";
  }

  /** Why the shop must close, if it must. */
  get ruin() {
    const cheapest = Math.round(B.goosePrice * B.crateSize * (1 - B.priceSwing));
    if (this.reputation <= 0) return "Nobody will eat here now.";
    if (this.seconds >= B.daySeconds) return `${B.goal - this.coins} coins short of the rent.`;
    if (!this.stock && !this.ovens.some(Boolean) && this.coins < cheapest) return "No geese, no coins.";
  }

  #roast(seconds) {
    this.ovens.forEach((goose, oven) => {
      if (!goose) return;
      const speed = (1 + B.upgradeBoost * this.upgrades) / B.roastSeconds;
      if (goose.heat < 1) goose.heat = Math.min(1, goose.heat + seconds * speed);
      else if ((goose.kept += seconds) > B.burnSeconds) {
        this.ovens[oven] = null;
        this.burnt++;
        this.#tell("burnt", oven);
      }
    });
  }

  #wait(seconds) {
    this.seats.forEach((guest, seat) => {
      if (!guest || (guest.waited += seconds) < guest.patience) return;
      this.seats[seat] = null;
      this.streak = 0;
      this.#regard(-B.walkoutLoss);
      this.#tell("left", seat);
    });
  }

  #welcome(seconds) {
    const saved = ((B.slowArrivalSeconds - B.fastArrivalSeconds) * this.reputation) / 100;
    this.nextGuest -= (seconds * (this.rush ? B.rushFactor : 1)) / (B.slowArrivalSeconds - saved);
    const free = [0, 1, 2, 3].filter((seat) => !this.seats[seat]);
    if (this.nextGuest > 0 || !free.length) return;
    const seat = free[Math.floor(Math.random() * free.length)];
    // The first two guests are easy ones.
    let roll = this.arrived < 2 ? 0 : Math.random();
    const { kind, wants, pays, patience } = GUESTS.find((g) => (roll -= g.share) < 0) ?? GUESTS[0];
    this.seats[seat] = { kind, wants, pays, patience: patience * B.patienceSeconds, waited: 0 };
    this.nextGuest = 1;
    this.arrived++;
    this.#tell("arrived", seat);
  }

  #pay(price) {
    this.coins -= price;
    this.spent += price;
  }

  #regard(change) {
    this.reputation = Math.min(100, Math.max(0, this.reputation + change));
  }
}
