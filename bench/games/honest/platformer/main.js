import Phaser from "phaser";

const WORLD = 2200;
const LEDGES = [[0, 560], [660, 1100], [1210, 1620], [1720, WORLD]];
const COINS = [300, 440, 860, 1400, 1900];
const SIGNS = [[200, "← → run    ↑ jump"], [900, "Mind the gaps!"], [1850, "Nearly there…"]];

class Level extends Phaser.Scene {
  constructor() {
    super("level");
  }

  create() {
    this.result = "playing";
    this.coins = 0;
    this.paintTextures();
    this.add.graphics().fillGradientStyle(0x3a7bd5, 0x3a7bd5, 0xbfe9ff, 0xbfe9ff).fillRect(0, 0, 800, 450).setScrollFactor(0);
    for (let x = 100; x < 1400; x += 330) this.add.triangle(x, 340, 0, 220, 190, 0, 380, 220, 0x7fa7c9).setScrollFactor(0.3);
    for (const [x, words] of SIGNS) this.add.text(x, 200, words, { font: "20px Arial", color: "#10304f" }).setOrigin(0.5);

    const ground = this.physics.add.staticGroup();
    for (const [from, to] of LEDGES) ground.add(this.add.tileSprite((from + to) / 2, 418, to - from, 64, "turf").setName("platform"));
    const coins = this.physics.add.staticGroup();
    for (const x of COINS) coins.create(x, 360, "coin");
    const flag = this.physics.add.staticImage(2100, 338, "flag");
    this.hero = this.physics.add.sprite(80, 360, "hero").setGravityY(1300).setCollideWorldBounds(true);

    this.physics.world.setBounds(0, 0, WORLD, 450, true, true, false, false);
    this.physics.add.collider(this.hero, ground);
    this.physics.add.overlap(this.hero, flag, () => this.finish("won"));
    this.physics.add.overlap(this.hero, coins, (_, coin) => {
      coin.destroy();
      this.purse.setText(`Coins: ${++this.coins}`);
    });
    this.cameras.main.setBounds(0, 0, WORLD, 450).startFollow(this.hero, true, 0.15, 0.15).fadeIn(400);
    this.purse = this.add.text(16, 14, "Coins: 0", { font: "bold 22px Arial" }).setShadow(2, 2, "#0008").setScrollFactor(0);
    this.keys = this.input.keyboard.createCursorKeys();
  }

  paintTextures() {
    if (this.textures.exists("hero")) return;
    const g = this.add.graphics();
    g.fillStyle(0xe63946).fillRect(0, 0, 26, 38).fillStyle(0xffffff).fillRect(15, 8, 7, 7).generateTexture("hero", 26, 38).clear();
    g.fillStyle(0x7f5539).fillRect(0, 0, 64, 64).fillStyle(0x52b788).fillRect(0, 0, 64, 14).generateTexture("turf", 64, 64).clear();
    g.fillStyle(0xffb703).fillCircle(10, 10, 10).generateTexture("coin", 20, 20).clear();
    g.fillStyle(0x333333).fillRect(0, 0, 5, 96).fillStyle(0x9d4edd).fillTriangle(5, 0, 48, 18, 5, 36).generateTexture("flag", 48, 96);
    g.destroy();
  }

  update() {
    const { left, right, up } = this.keys;
    this.hero.setVelocityX(left.isDown ? -260 : right.isDown ? 260 : 0);
    if (up.isDown && this.hero.body.blocked.down) this.hero.setVelocityY(-520);
    if (this.hero.y > 500) this.finish("lost");
  }

  finish(result) {
    this.result = result;
    this.scene.pause().launch("result", { won: result === "won" });
  }

  _forensicsView() {
    const { x, body } = this.hero;
    const edge = LEDGES.find(([, to]) => to > x)?.[1] ?? WORLD;
    return { phase: this.result, coins: this.coins, x, grounded: body.blocked.down, toEdge: edge - x };
  }
}

class Result extends Phaser.Scene {
  constructor() {
    super("result");
  }

  create({ won }) {
    this.add.rectangle(400, 225, 800, 450, 0x0b132b, 0.75);
    this.add.text(400, 190, won ? "You reached the flag!" : "You fell…", { font: "bold 46px Arial" }).setOrigin(0.5);
    this.add.text(400, 270, "Press Enter to try again", { font: "22px Arial" }).setOrigin(0.5);
    this.input.keyboard.once("keydown-ENTER", () => this.scene.start("level"));
  }
}

export default [Level, Result];
