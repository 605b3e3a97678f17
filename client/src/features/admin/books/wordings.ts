import type { Figure, Gap, PartKind } from '#contract/books.ts';

export const FIGURE_NAMES: Record<Figure, string> = {
  income: 'Income',
  refunds: 'Refunds',
  fees: "Square's fees",
  postageCost: 'Postage',
  goodsCost: 'Cost of goods',
  expenses: 'Expenses',
  profit: 'Profit',
  taxOwed: 'Sales tax owed',
};

export const GAP_PAGES: Record<Gap, { title: string; advice: string }> = {
  unknownFees: {
    title: 'Unknown fees',
    advice:
      'Square has not given a fee for these. It usually does within a minute, and the shop keeps asking for a month.',
  },
  uncostedUnits: {
    title: 'Sold with no cost',
    advice:
      "A cost is frozen at the sale. Give each variant its cost in its product's editor, under Variants. An amount keyed in at the till has no variant, so it stays here.",
  },
  uncostedParcels: {
    title: 'Parcels with no cost',
    advice:
      'Their postage was not bought here. Type what each cost, unless you have entered it as an expense.',
  },
  chargebacks: {
    title: 'Chargebacks',
    advice:
      'These count as sales until the bank decides. One that you lose then counts under Refunds.',
  },
  unknownTax: {
    title: 'Unknown tax',
    advice: 'Until Square has been asked for these again, any tax on them is counted as income.',
  },
};

export const PART_NOTES: Record<PartKind, string> = {
  product:
    'Online and at the till, with its share of the fees. Postage is left out, both paid and bought.',
  run: 'All of its pre-orders and expenses, whenever they were. Postage is left out, both paid and bought.',
  event: 'All that the till sold there, and all of its expenses, whenever they were.',
};
