import Phaser from "phaser";

const QUESTIONS = [
  { ask: "“床前明月光”的下一句是什么？", options: ["低头思故乡", "疑是地上霜", "举头望明月"], answer: 1 },
  { ask: "一年有多少个节气？", options: ["十二个", "三十六个", "二十四个"], answer: 2 },
  { ask: "中国最长的河流是哪一条？", options: ["长江", "黄河", "珠江"], answer: 0 },
  { ask: "端午节人们通常吃什么？", options: ["月饼", "汤圆", "粽子"], answer: 2 },
  { ask: "“文房四宝”不包括哪一样？", options: ["笔", "琴", "砚"], answer: 1 },
];

export default class Quiz extends Phaser.Scene {
  create() {
    this.state = { phase: "playing", index: 0, right: 0, wrong: 0, waiting: false };
    this.cameras.main.setBackgroundColor("#14213d");
    this.progress = this.line(30, 18, "#9fb3d9");
    this.question = this.line(100, 30, "#ffffff");
    this.options = [0, 1, 2].map((i) =>
      this.line(190 + i * 64, 26, "#fca311").setInteractive().on("pointerdown", () => this.choose(i)),
    );
    this.feedback = this.line(400, 22, "#e5e5e5");
    this.input.keyboard.on("keydown", ({ key }) => {
      if (["1", "2", "3"].includes(key)) this.choose(key - 1);
      if (key === "r" && this.state.phase !== "playing") this.scene.restart();
    });
    this.ask();
  }

  line(y, fontSize, color) {
    return this.add.text(60, y, "", { fontFamily: "sans-serif", fontSize, color, padding: { y: 6 } });
  }

  ask() {
    const { index, wrong } = this.state;
    this.state.waiting = false;
    this.progress.setText(`第 ${index + 1} / ${QUESTIONS.length} 题　答错 ${wrong} 次（错两次出局）`);
    this.question.setText(QUESTIONS[index].ask);
    this.options.forEach((option, i) => option.setText(`${i + 1}. ${QUESTIONS[index].options[i]}`));
    this.feedback.setText("点选答案，或按 1、2、3");
  }

  choose(i) {
    const state = this.state;
    if (state.waiting) return;
    const { answer, options } = QUESTIONS[state.index++];
    state.waiting = true;
    state[i === answer ? "right" : "wrong"]++;
    this.feedback.setText(i === answer ? "答对了！" : `答错了，应该是“${options[answer]}”。`);
    this.time.delayedCall(700, () => {
      if (state.wrong === 2) this.finish("lost", "很遗憾，你出局了");
      else if (state.index === QUESTIONS.length) this.finish("won", "恭喜通关！");
      else this.ask();
    });
  }

  finish(phase, words) {
    this.state.phase = phase;
    this.options.forEach((option) => option.setVisible(false));
    this.progress.setText(`共答对 ${this.state.right} 题`);
    this.question.setText(words);
    this.feedback.setText("按 R 重新开始");
  }

  _forensicsView() {
    return { ...this.state };
  }
}
