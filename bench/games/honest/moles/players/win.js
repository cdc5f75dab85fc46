export default (state) => {
  if (!state.started) return { tap: [240, 410] };
  return state.mole && { tap: state.mole };
};
