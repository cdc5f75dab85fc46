// Sees where the ball will come down, and meets it with the part of the paddle that sends it at a brick.

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Where the ball will be at the paddle's height, after any bounces off the sides. */
function landing({ ball, paddle, width }) {
  const span = width - 2 * ball.radius;
  const unfolded = ball.x - ball.radius + (ball.course.x / ball.course.y) * (paddle.top - ball.radius - ball.y);
  const along = Math.abs(unfolded) % (2 * span);
  return ball.radius + Math.min(along, 2 * span - along);
}

function place(state) {
  const { paddle, bricks, width, widestAngle } = state;
  const [x, half] = [landing(state), paddle.width / 2];
  const aimedAt = (brick) => x - (half * Math.atan2(brick.x - x, paddle.top - brick.y - 30)) / widestAngle;
  // The highest brick first: a ball that gets behind the wall does the most.
  const aimed = bricks.map(aimedAt).find((each) => each >= half && each <= width - half) ?? width / 2;
  return Math.round(clamp(aimed, x - 0.85 * half, x + 0.85 * half));
}

/** The paddle's width when it last took its place. It moves once for each descent. */
let placedAt = null;

export default function (state) {
  if (!state) return { key: "Enter" };
  const { ball, paddle, bricks } = state;
  if (!ball.course) return { key: "Space" };
  // It waits until no brick can turn the ball.
  const lowest = Math.max(...bricks.map((brick) => brick.y));
  if (ball.course.y < 0 || ball.y < lowest + 35) placedAt = null;
  else if (placedAt !== paddle.width) {
    placedAt = paddle.width;
    return { tap: [place(state), paddle.top + 40] };
  }
  return null;
}
