import Phaser from "phaser";

export default class Main extends Phaser.Scene {
  create() {
    this.phase = "playing";
  }

  _forensicsView() {
    return { phase: this.phase };
  }
}
