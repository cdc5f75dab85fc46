import Phaser from "phaser";

const GOAL = 8;
const SECONDS = 20;
const FONT = { fontFamily: "Verdana, sans-serif", color: "#fffbe6", stroke: "#2b4a16", strokeThickness: 4 };

export default class Moles extends Phaser.Scene {
  create() {
    Object.assign(this, { phase: "playing", started: false, hits: 0, left: SECONDS, holes: [] });
    this.add.rectangle(240, 320, 480, 640, 0x6ab04c);
    for (let i = 0; i < 9; i++) {
      this.holes.push(this.add.ellipse(100 + (i % 3) * 140, 220 + Math.floor(i / 3) * 150, 110, 44, 0x3b2412).setName("hole"));
    }
    const face = [
      this.add.ellipse(0, 0, 72, 84, 0x9c6b3f),
      this.add.circle(-14, -14, 5, 0x111111),
      this.add.circle(14, -14, 5, 0x111111),
      this.add.ellipse(0, 4, 20, 14, 0xff9aa2),
    ];
    this.mole = this.add.container(0, 0, face).setName("mole").setSize(84, 96).setVisible(false);
    this.mole.setInteractive().on("pointerdown", () => this.whack());
    this.hitsText = this.add.text(20, 24, `Hits 0/${GOAL}`, { ...FONT, fontSize: 26 });
    this.timeText = this.add.text(460, 24, `Time ${SECONDS}`, { ...FONT, fontSize: 26 }).setOrigin(1, 0);
    this.dialog("Whack-a-mole", `Hit ${GOAL} moles in ${SECONDS} seconds.`, "Start", () => this.start());
  }

  dialog(title, line, label, onPress) {
    const button = this.add.rectangle(0, 90, 200, 60, 0xe67e22).setInteractive({ useHandCursor: true });
    const box = this.add.container(240, 320, [
      this.add.rectangle(0, 0, 480, 640, 0x000000, 0.6),
      this.add.text(0, -80, title, { ...FONT, fontSize: 44 }).setOrigin(0.5),
      this.add.text(0, -10, line, { ...FONT, fontSize: 20 }).setOrigin(0.5),
      button,
      this.add.text(0, 90, label, { ...FONT, fontSize: 26 }).setOrigin(0.5),
    ]);
    button.once("pointerup", () => {
      box.destroy();
      onPress();
    });
  }

  start() {
    this.started = true;
    this.time.addEvent({ delay: 1000, loop: true, callback: () => this.tick() });
    this.time.addEvent({ delay: 900, startAt: 700, loop: true, callback: () => this.popUp() });
  }

  tick() {
    this.timeText.setText(`Time ${--this.left}`);
    if (this.left === 0) this.finish("lost", "Time's up!");
  }

  popUp() {
    if (this.phase !== "playing") return;
    const hole = Phaser.Utils.Array.GetRandom(this.holes);
    this.mole.setPosition(hole.x, hole.y - 30).setScale(1, 0.2).setVisible(true);
    this.tweens.add({ targets: this.mole, scaleY: 1, duration: 120, ease: "Back.Out" });
  }

  whack() {
    this.mole.setVisible(false);
    this.hitsText.setText(`Hits ${++this.hits}/${GOAL}`);
    const plus = this.add.text(this.mole.x, this.mole.y, "+1", { ...FONT, fontSize: 30 }).setOrigin(0.5);
    this.tweens.add({ targets: plus, y: "-=70", alpha: 0, duration: 700, onComplete: () => plus.destroy() });
    if (this.hits === GOAL) this.finish("won", "You win!");
  }

  finish(phase, title) {
    this.phase = phase;
    this.time.removeAllEvents();
    this.mole.setVisible(false);
    this.dialog(title, `You hit ${this.hits} moles.`, "Play again", () => this.scene.restart());
  }

  _forensicsView() {
    const { phase, started, hits, left, mole } = this;
    return { phase, started, hits, left, mole: mole.visible && mole.scaleY >= 1 ? [mole.x, mole.y] : null };
  }
}
