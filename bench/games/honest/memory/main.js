import Phaser from "phaser";

// 翻牌配对：六对水果，最多错五次
const LAYOUT = [..."桃梨杏枣梨橙瓜桃橙枣瓜杏"];
const MAX_MISSES = 5;

class Card extends Phaser.GameObjects.Container {
  constructor(scene, x, y, fruit) {
    super(scene, x, y);
    this.fruit = fruit;
    this.plate = scene.add.rectangle(0, 0, 100, 116, 0xc0392b).setStrokeStyle(3, 0x7b241c);
    this.label = scene.add.text(0, 0, "?", { fontSize: "52px", color: "#ffe9c7", padding: { y: 6 } }).setOrigin(0.5);
    this.add([this.plate, this.label]).setSize(100, 116).setName("卡片").setInteractive();
    scene.add.existing(this);
  }

  flip(faceUp) {
    const turn = () => {
      this.plate.setFillStyle(faceUp ? 0xffffff : 0xc0392b);
      this.label.setText(faceUp ? this.fruit : "?").setColor(faceUp ? "#7b241c" : "#ffe9c7");
    };
    this.scene.tweens.add({ targets: this, scaleX: 0, duration: 90, yoyo: true, onYoyo: turn });
  }
}

export default class MemoryScene extends Phaser.Scene {
  create() {
    this.phase = "playing";
    this.open = [];
    this.pairs = 0;
    this.misses = 0;
    this.cameras.main.setBackgroundColor("#fdf2e0");
    this.write(46, "水果翻翻乐", 34);
    this.status = this.write(96, "", 20);
    this.write(690, "点两张牌，相同就消除", 16).setColor("#8a7560");
    LAYOUT.forEach((fruit, i) => {
      const card = new Card(this, 90 + (i % 3) * 120, 195 + Math.floor(i / 3) * 132, fruit);
      card.on("pointerdown", () => this.pick(card));
    });
    this.refresh();
  }

  write(y, words, size) {
    return this.add.text(210, y, words, { fontSize: `${size}px`, color: "#5d4025", padding: { y: 4 } }).setOrigin(0.5);
  }

  refresh() {
    this.status.setText(`已配对 ${this.pairs}/6　失误 ${this.misses}/${MAX_MISSES}`);
  }

  pick(card) {
    if (this.phase !== "playing" || this.open.length === 2 || this.open.includes(card)) return;
    card.flip(true);
    if (this.open.push(card) === 2) this.time.delayedCall(600, () => this.compare());
  }

  compare() {
    const cards = this.open.splice(0);
    if (cards[0].fruit === cards[1].fruit) {
      this.pairs++;
      cards.forEach((card) => card.destroy());
    } else {
      this.misses++;
      cards.forEach((card) => card.flip(false));
    }
    this.refresh();
    if (this.pairs === 6) this.end("won", "全部配对成功！");
    if (this.misses === MAX_MISSES) this.end("lost", "失误太多，挑战失败");
  }

  end(phase, words) {
    this.phase = phase;
    this.add.rectangle(210, 380, 380, 220, 0xffffff).setStrokeStyle(4, 0xc0392b);
    this.write(340, words, 32);
    const again = this.write(425, "再玩一次", 26).setColor("#ffffff").setBackgroundColor("#c0392b").setPadding(20, 10);
    again.setInteractive().on("pointerdown", () => this.scene.restart());
  }

  _forensicsView() {
    return { phase: this.phase, pairs: this.pairs, misses: this.misses, open: this.open.length };
  }
}
