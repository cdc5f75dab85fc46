let down = "";

/** Meets the ball with the part of the paddle that sends it at a brick. */
export default ({ held, ball, paddle, bricks }) => {
  if (held) return { key: "Space" };
  if (ball.vy <= 0 || !bricks.length) return press("");
  const unfolded = Math.abs(ball.x - 7 + (ball.vx * (435 - ball.y)) / ball.vy) % 1252;
  const landing = 7 + Math.min(unfolded, 1252 - unfolded);
  const [x, y] = bricks.at(-1);
  const angle = Math.max(-0.7, Math.min(0.7, Math.atan2(x - landing, 435 - y)));
  const gap = landing - angle * 55 - paddle;
  return press(Math.abs(gap) < 10 ? "" : gap < 0 ? "ArrowLeft" : "ArrowRight");
};

function press(key) {
  if (key === down) return null;
  down = key;
  return { keys: key ? [key] : [] };
}
