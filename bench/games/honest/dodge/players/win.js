let way = 1;

/** Steps aside from each new meteor, and turns round with one long move near an edge. */
export default ({ ship, meteors }) => {
  const newest = meteors.at(-1);
  if (!newest || newest.y > 100 || Math.abs(newest.x - ship) > 60) return null;
  const turning = Math.abs(ship + way * 110 - 640) > 560;
  if (turning) way = -way;
  return { key: way > 0 ? "ArrowRight" : "ArrowLeft", hold: turning ? 22 : 11 };
};
