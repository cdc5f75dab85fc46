// Goes straight on into the wall.

export default (state) => (!state || state.waiting ? { key: "ArrowRight" } : null);
