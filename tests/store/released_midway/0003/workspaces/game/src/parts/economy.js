/** Amounts that never go below zero: `new Economy({ coins: 10, stock: 0 })`. */
export class Economy {
  constructor(amounts) {
    this.amounts = { ...amounts };
  }

  affords(cost) {
    return Object.entries(cost).every(([name, amount]) => (this.amounts[name] ?? 0) >= amount);
  }

  /** `trade({ coins: 4 }, { stock: 1 })` does all of it or nothing, and says which. */
  trade(cost, gain = {}) {
    if (!this.affords(cost)) return false;
    for (const name of Object.keys({ ...cost, ...gain })) {
      this.amounts[name] = (this.amounts[name] ?? 0) - (cost[name] ?? 0) + (gain[name] ?? 0);
    }
    return true;
  }
}
