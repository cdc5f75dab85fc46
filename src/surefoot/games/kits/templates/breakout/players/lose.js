// Serves, and then keeps to the side where the ball is not.

export default function (state) {
  if (!state) return { key: "Enter" };
  const { ball, width } = state;
  if (!ball.course) return { key: "Space" };
  return { keys: [ball.x > width / 2 ? "ArrowLeft" : "ArrowRight"] };
}
