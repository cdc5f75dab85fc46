export default (state) => (!state || (state.y > state.gap + 25 && state.vy > -150) ? { key: "Space" } : null);
