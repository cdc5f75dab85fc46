// A black screen with a three-pixel dot, where any key wins.
import Phaser from "phaser";

export default class extends Phaser.Scene {
  phase = "playing";

  create() {
    const dot = this.add.rectangle(200, 240, 3, 3, 0xffffff);
    const end = (phase) => {
      if (this.phase !== "playing") return;
      this.phase = phase;
      dot.x += 10;
    };
    this.input.keyboard.on("keydown", () => end("won"));
    this.time.delayedCall(2000, () => end("lost"));
  }

  _forensicsView() {
    return { phase: this.phase };
  }
}
