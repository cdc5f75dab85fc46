// The rules of the shop. Nothing here draws. Its numbers are in data/balance.json.

import { tables } from "surefoot";

const B = tables.balance;

export const MACHINES = 3;
export const PLACES = 4;

export class Shop {
  coins = B.startCoins;
  stock = B.startStock;
  reputation = B.startReputation;
  upgrades = 0;
  /** For each machine, null or how far along it is, from 0 to 1. */
  machines = Array(MACHINES).fill(null);
  /** The age of each product that is ready, the oldest first. */
  shelf = [];
  /** For each place at the counter, null or a customer. `patience` falls from 1 to 0. */
  queue = Array(PLACES).fill(null);
  /** A customer passes by each time that this reaches a whole number. */
  demand = 0.8;
  books = { opening: { coins: B.startCoins, stock: B.startStock }, earned: 0, spent: 0, bought: 0, used: 0, sold: 0, spoiled: 0 };

  get upgradeCost() {
    return B.upgradeCost * (this.upgrades + 1);
  }

  /** The place of whoever has waited longest among those whose order is ready, or -1. */
  get nextInLine() {
    const ready = [...this.queue.keys()].filter((place) => this.can("serve", place));
    return ready.sort((a, b) => this.queue[a].patience - this.queue[b].patience)[0] ?? -1;
  }

  /** `at` is a machine for "make", and a place for "serve". */
  can(verb, at) {
    return {
      buy: this.coins >= B.crateCost && this.stock + B.crateSize <= B.maxStock,
      make: this.stock > 0 && this.machines[at] === null && this.shelf.length + this.making < B.shelfSize,
      serve: !!this.queue[at] && this.shelf.length >= this.queue[at].wants,
      upgrade: this.coins >= this.upgradeCost && this.upgrades < B.maxUpgrades,
    }[verb];
  }

  get making() {
    return this.machines.filter((progress) => progress !== null).length;
  }

  buy() {
    this.#pay(B.crateCost);
    this.stock += B.crateSize;
    this.books.bought += B.crateSize;
  }

  make(machine) {
    this.stock--;
    this.books.used++;
    this.machines[machine] = 0;
  }

  /** Gives what the customer paid. */
  serve(place) {
    const { wants, patience } = this.queue[place];
    const paid = wants * B.price + (patience > 0.5 ? B.tip : 0);
    this.queue[place] = null;
    this.shelf.splice(0, wants);
    this.coins += paid;
    this.books.earned += paid;
    this.books.sold += wants;
    this.reputation = Math.min(100, this.reputation + Math.ceil(B.serviceGain * patience));
    return paid;
  }

  upgrade() {
    this.#pay(this.upgradeCost);
    this.upgrades++;
  }

  /** Lets time pass. Gives what happened, as a list of `[event, machine or place]`. */
  pass(seconds) {
    return [...this.#work(seconds), ...this.#age(seconds), ...this.#wait(seconds), ...this.#attract(seconds)];
  }

  *#work(seconds) {
    for (const [machine, progress] of this.machines.entries()) {
      if (progress === null) continue;
      this.machines[machine] += (seconds * (1 + B.upgradeBoost * this.upgrades)) / B.makeSeconds;
      if (this.machines[machine] < 1) continue;
      this.machines[machine] = null;
      this.shelf.push(0);
      yield ["made", machine];
    }
  }

  *#age(seconds) {
    this.shelf = this.shelf.map((age) => age + seconds);
    while (this.shelf[0] > B.freshSeconds) {
      this.shelf.shift();
      this.books.spoiled++;
      yield ["spoiled"];
    }
  }

  *#wait(seconds) {
    for (const [place, customer] of this.queue.entries()) {
      if (!customer || (customer.patience -= seconds / B.patienceSeconds) > 0) continue;
      this.queue[place] = null;
      this.reputation = Math.max(0, this.reputation - B.walkoutLoss);
      yield ["left", place];
    }
  }

  *#attract(seconds) {
    const before = Math.floor(this.demand);
    this.demand += seconds / (B.quietSeconds + ((B.busySeconds - B.quietSeconds) * this.reputation) / 100);
    const place = this.queue.indexOf(null);
    if (Math.floor(this.demand) === before || place < 0) return;
    this.queue[place] = { wants: before % 3 === 2 ? 2 : 1, patience: 1 };
    yield ["arrived", place];
  }

  #pay(cost) {
    this.coins -= cost;
    this.books.spent += cost;
  }
}
