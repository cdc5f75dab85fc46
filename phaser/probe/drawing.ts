// Software WebGL is slower than real time, so a frame is drawn only if someone looks at it.

type Camera = Phaser.Cameras.Scene2D.Camera;

/** What Phaser asked to have drawn in the latest frame. */
let passes: [Phaser.Scene, Phaser.GameObjects.GameObject[], Camera][] = [];
/** Draws the latest frame. */
let draw = () => {};

function deferDrawing(game: Phaser.Game): void {
  const renderer = game.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
  const { preRender, render, postRender } = renderer;

  // Cameras still follow and sort as usual. Input needs their list to tell what lies on top.
  function list(children: Phaser.GameObjects.GameObject[], camera: Camera) {
    for (const child of children) {
      camera.addToRenderList(child);
      if (child.type === "Layer") (child as any).depthSort();
      if (child.type === "Layer" || child.type === "Container") list((child as any).list, camera);
    }
  }

  renderer.preRender = () => void (passes = []);
  renderer.postRender = () => {};
  renderer.render = (scene, children, camera) => {
    passes.push([scene, children, camera]);
    list(children, camera);
  };

  draw = withEngineChance(() => {
    preRender.call(renderer);
    for (const [scene, children, camera] of passes) {
      const alive = children.filter((child) => child.scene && child.willRender(camera));
      if (camera.scene) render.call(renderer, scene, alive, camera);
    }
    postRender.call(renderer);
  });
}
