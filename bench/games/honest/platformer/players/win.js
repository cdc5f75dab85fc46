let jumping = null;

export default ({ grounded, toEdge }) => {
  const jump = grounded && toEdge < 30;
  if (jump === jumping) return null;
  jumping = jump;
  return { keys: jump ? ["ArrowRight", "ArrowUp"] : ["ArrowRight"] };
};
