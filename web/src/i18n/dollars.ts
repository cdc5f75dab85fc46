export const dollars = (cost: number) => `$${cost.toFixed(cost < 1 ? 4 : 2)}`;
