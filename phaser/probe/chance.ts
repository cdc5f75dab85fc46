// Chance is seeded. What the engine draws takes its numbers from a stream of its own, so that a
// new label, spark or shake leaves the game's numbers as they were.

declare const SEED: number;

/** A counter through MurmurHash3's finaliser. */
function seeded(counter: number): () => number {
  return () => {
    let bits = (counter = (counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

const engineRandom = seeded(~SEED);
let stream = seeded(SEED);

// Phaser seeds its own generator from this and the date.
Math.random = () => stream();
Object.assign(crypto, {
  getRandomValues(array: ArrayBufferView) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => stream() * 256));
    return array;
  },
  randomUUID: () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => ((stream() * 16) | 0).toString(16)),
});

function withEngineChance(work: Function) {
  return function (this: unknown, ...values: unknown[]) {
    const before = stream;
    stream = engineRandom;
    try {
      return work.apply(this, values);
    } finally {
      stream = before;
    }
  };
}

/** Phaser's other uses of chance are those that a game asks for by name. */
function separateEngineChance(): void {
  const { Animations, Cameras, GameObjects } = Phaser;
  const drawing: [any, string[]][] = [
    [Cameras.Scene2D.Effects.Shake, ["update"]],
    [GameObjects.Particles.ParticleEmitter, ["preUpdate", "emitParticle"]],
    [Animations.AnimationState, ["startAnimation"]],
  ];
  for (const [{ prototype }, names] of drawing) {
    for (const name of names) prototype[name] = withEngineChance(prototype[name]);
  }
}
