// Keeps too high for the first gap.
export default (state) => (!state || (state.y > 170 && state.vy > -150) ? { tap: [180, 500] } : null);
