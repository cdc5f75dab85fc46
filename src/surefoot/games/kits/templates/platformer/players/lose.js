// Runs right and never jumps.

export default (state) => (state ? { keys: ["ArrowRight"] } : { key: "Enter" });
