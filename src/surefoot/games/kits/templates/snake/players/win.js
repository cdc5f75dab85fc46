// Takes the shortest way to the food that leaves the head a way to the tail.

/** How many moves the head is from a cell, round the walls and all of the body but its tail. */
function distance({ columns, walls }, body, to) {
  const closed = new Set([...walls, ...body.slice(0, -1)]);
  for (let moves = 0, reached = [body[0]]; reached.length; moves++) {
    if (reached.includes(to)) return moves;
    reached = reached.flatMap((cell) => [cell - 1, cell + 1, cell - columns, cell + columns]).filter((cell) => !closed.has(cell) && closed.add(cell));
  }
  return Infinity;
}

export default function (state) {
  if (!state) return { key: "Enter" };
  if (state.turning) return null;
  const { columns, walls, body, meal, waiting } = state;
  const ahead = body[0] - body[1];
  const cost = (step) => {
    const next = body[0] + step;
    const kept = next === meal ? body : body.slice(0, -1);
    const after = [next, ...kept];
    if (walls.includes(next) || kept.includes(next)) return Infinity;
    const toTail = distance(state, after, after.at(-1));
    if (toTail === Infinity) return 9999;
    // While the food is shut in, the long way round to the tail opens the coil.
    return Math.min(distance(state, after, meal), 999 - toTail) + (step === ahead ? 0 : 0.5);
  };
  const steps = Object.entries({ ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns });
  const [key, step] = steps.reduce((a, b) => (cost(b[1]) < cost(a[1]) ? b : a));
  return waiting || step !== ahead ? { key } : null;
}
