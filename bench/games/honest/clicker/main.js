import Phaser from "phaser";

const TARGET = 100;
const LIMIT = 20;

export default class BunShop extends Phaser.Scene {
  create() {
    const shop = (this.shop = { phase: "playing", buns: 0, perTap: 1, cooks: 0, seconds: LIMIT });
    this.add.rectangle(0, 0, 540, 960, 0x7a1f1f).setOrigin(0);
    this.label(270, 70, `${LIMIT} 秒内攒够 ${TARGET} 个包子`, 34);
    this.total = this.label(270, 150, "", 48);
    this.add.rectangle(70, 215, 400, 18, 0x3d0f0f).setOrigin(0, 0.5);
    this.bar = this.add.rectangle(70, 215, 400, 18, 0xffd166).setOrigin(0, 0.5);

    const bun = this.add.circle(270, 440, 130, 0xfff4e0).setStrokeStyle(8, 0xe0c9a0).setInteractive();
    this.label(270, 440, "点我", 44).setColor("#7a1f1f");
    bun.on("pointerdown", ({ x, y }) => {
      if (shop.phase !== "playing") return;
      this.tweens.add({ targets: bun, scale: { from: 0.92, to: 1 }, duration: 120 });
      const gain = this.label(x + Phaser.Math.Between(-40, 40), y, `+${shop.perTap}`, 36).setColor("#ff9f1c");
      this.tweens.add({ targets: gain, y: y - 220, alpha: 0, duration: 1200, onComplete: () => gain.destroy() });
      this.earn(shop.perTap);
    });

    this.offers = [this.offer(690, "大蒸笼：每次多 2 个", 8, () => (shop.perTap += 2)), this.offer(800, "请师傅：每秒 2 个", 15, () => shop.cooks++)];
    this.time.addEvent({ delay: 1000, repeat: LIMIT - 1, callback: () => this.second() });
    this.earn(0);
  }

  label(x, y, words, fontSize) {
    return this.add.text(x, y, words, { fontFamily: '"PingFang SC", sans-serif', fontSize, color: "#fff4e0" }).setPadding(4).setOrigin(0.5);
  }

  offer(y, words, price, apply) {
    const plate = this.add.rectangle(0, 0, 460, 84, 0x2a6f4e);
    const button = this.add.container(270, y, [plate, this.label(0, 0, `${words}（花 ${price} 个）`, 26)]);
    button.setSize(460, 84).setData("price", price).setInteractive();
    return button.on("pointerdown", () => {
      if (this.shop.phase !== "playing" || this.shop.buns < price) return;
      apply();
      this.earn(-price);
    });
  }

  second() {
    if (this.shop.phase !== "playing") return;
    this.shop.seconds--;
    this.earn(this.shop.cooks * 2);
  }

  earn(buns) {
    const shop = this.shop;
    shop.buns += buns;
    this.total.setText(`包子 ${shop.buns}　剩 ${shop.seconds} 秒`);
    this.bar.scaleX = Math.min(1, shop.buns / TARGET);
    for (const offer of this.offers) offer.setAlpha(shop.buns >= offer.getData("price") ? 1 : 0.5);
    if (shop.buns < TARGET && shop.seconds > 0) return;
    shop.phase = shop.buns >= TARGET ? "won" : "lost";
    this.add.rectangle(270, 480, 540, 960, 0x1a0505, 0.88);
    this.label(270, 420, shop.phase === "won" ? "生意兴隆，你赢了！" : "打烊了，包子不够", 50);
    this.label(270, 560, "【重新开张】", 36).setInteractive().once("pointerdown", () => this.scene.restart());
  }

  _forensicsView() {
    return { ...this.shop };
  }
}
