// Buy a seed, plant it, and walk right to the star. It uses every part of the scaffold.

import Phaser from "phaser";
import { tables } from "surefoot";
import { Button } from "./parts/button.js";
import { Economy } from "./parts/economy.js";
import { Grid } from "./parts/grid.js";
import { Hud } from "./parts/hud.js";
import { solid, steer } from "./parts/physics.js";

export default class extends Phaser.Scene {
  preload() {
    this.load.image("star", "art/star.png");
  }

  create() {
    this.phase = "playing";
    this.hud = new Hud(this);
    this.purse = new Economy({ coins: 5, seeds: 0, plants: 0 });
    this.price = { coins: tables.balance.price };
    this.buy = new Button(this, 100, 70, "买种子", () => this.purse.trade(this.price, { seeds: 1 }));
    this.grid = new Grid(this, { x: 40, y: 110, columns: 3, rows: 1, size: 40 }, (cell) => {
      if (!this.purse.trade({ seeds: 1 }, { plants: 1 })) return;
      for (const next of this.grid.neighbours(cell)) next.face.setFillStyle(0x00aa00);
    });
    const walker = solid(this, this.add.rectangle(20, 180, 20, 20, 0xff0000).setName("walker"));
    const star = solid(this, this.add.image(160, 180, "star"), { fixed: true });
    steer(this, walker, 300, "x");
    this.physics.add.overlap(walker, star, () => this.end(this.purse.amounts.plants ? "won" : "lost"));
    // After both plays have ended, this cuts the idle one short.
    this.time.delayedCall(3000, () => this.end("lost"));
  }

  end(phase) {
    if (this.phase === "playing") this.hud.banner((this.phase = phase));
  }

  update() {
    this.hud.show({ Coins: this.purse.amounts.coins });
    this.buy.enable(this.purse.affords(this.price));
  }

  _forensicsView() {
    const actions = { buy: this.buy.action, make: this.grid.at(1, 0).action };
    return { phase: this.phase, ...this.purse.amounts, actions };
  }
}
