const TURNS = { ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

export default ({ snake, food, next }) => {
  const cost = ([dx, dy]) => {
    const [x, y] = [snake[0][0] + dx, snake[0][1] + dy];
    const blocked = x < 0 || y < 0 || x > 19 || y > 15 || snake.some(([a, b]) => a === x && b === y);
    return blocked ? 999 : Math.abs(food[0] - x) + Math.abs(food[1] - y);
  };
  const [key, turn] = Object.entries(TURNS).sort((a, b) => cost(a[1]) - cost(b[1]))[0];
  return String(turn) === String(next) ? null : { key };
};
