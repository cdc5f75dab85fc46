// Starts the game and stands still.

export default (state) => (state ? { wait: 60 } : { key: "Enter" });
