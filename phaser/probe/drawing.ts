// Software WebGL is slower than real time, so a frame is drawn only if someone looks at it.

/** Takes over the renderer. Returns a function that draws the latest frame. */
function deferDrawing(game: Phaser.Game): () => void {
  const renderer = game.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
  const { preRender, render, postRender } = renderer;
  let passes: Parameters<typeof render>[] = [];

  // Cameras still follow and sort as usual. Input needs their list to tell what lies on top.
  function list(children: Phaser.GameObjects.GameObject[], camera: Phaser.Cameras.Scene2D.Camera) {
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

  return () => {
    preRender.call(renderer);
    for (const [scene, children, camera] of passes) {
      const alive = children.filter((child) => child.scene);
      if (camera.scene) render.call(renderer, scene, alive, camera);
    }
    postRender.call(renderer);
  };
}
