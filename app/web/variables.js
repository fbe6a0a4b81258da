// Knows whose variables the program holds, so that a cell always meets them as it would in a run from the top.

/** @typedef {import("./types").CellPlan} CellPlan */

export class Variables {
  /**
   * The cells whose latest runs are in force, each with the later ones that have changed or taken its variables.
   * @type {Map<number, {plan: CellPlan, touchedBy: Set<number>}>}
   */
  #held = new Map();

  clear() {
    this.#held.clear();
  }

  /** @param {CellPlan} plan @param {boolean} hasSucceeded */
  noteRun(plan, hasSucceeded) {
    for (const [number, other] of this.#held) {
      if (number === plan.number || other.plan.needs.includes(plan.number)) this.#held.delete(number);
    }
    for (const maker of plan.touches) this.#held.get(maker)?.touchedBy.add(plan.number);
    if (hasSucceeded) this.#held.set(plan.number, { plan, touchedBy: new Set() });
  }

  /**
   * Of a cell's needs, those that must run again first.
   * @param {CellPlan[]} needs
   */
  toRepeat(needs) {
    const good = new Set(needs.map((need) => need.number));
    const isSpoilt = (/** @type {CellPlan} */ need) => {
      const touchedBy = this.#held.get(need.number)?.touchedBy;
      return !touchedBy || [...need.needs, ...touchedBy].some((other) => !good.has(other));
    };
    // A change can't be undone, so one cell's repeat may call for an earlier one's.
    while (needs.some((need) => isSpoilt(need) && good.delete(need.number)));
    return needs.filter((need) => !good.has(need.number));
  }
}
