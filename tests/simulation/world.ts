// What is true, in plain data. Nothing here comes from the shop's code.
import type { Books } from './books.ts';
import { createFanWorld } from './fans.ts';
import {
  type Address,
  ALL_GOODS,
  type Code,
  DAY,
  ENDLESS,
  type Good,
  GOODS,
  START,
} from './setting.ts';
import type { Comic } from './moves/art.ts';
import type { Commissions } from './moves/commissions.ts';
import type { Purchase, Sketchbook } from './moves/downloads.ts';
import type { Sheet } from './moves/sheets.ts';

/** One thing that was bought. */
export interface Unit {
  good: Good;
  /** The run that it was pre-ordered from. */
  run?: Run;
  /** It has yet to come from that run. */
  isAwaited: boolean;
  shipment?: Shipment;
  refund?: Refund;
  /** Its refund put it back in stock, or ended a debt. */
  isPutBack?: true;
  /** What it cost her, and whether its refund undid that. */
  cost?: number;
  isCostBack?: boolean;
}

export interface Refund {
  /** In cents, with fractions where a discount does not divide evenly. */
  amount: number;
  postage: number;
  units: Unit[];
  restock: boolean;
  by: 'owner' | 'by hand' | 'dashboard' | 'run';
  state: 'pending' | 'completed' | 'failed';
  /** What a part refund from Square's dashboard was for, until she has told the shop. */
  meant?: Good | 'postage' | 'nothing';
}

export interface Shipment {
  id: number;
  tracking: string;
  orders: Order[];
}

/** Orders that go in one box share one of these. */
export interface Parcel {
  isHeld: boolean;
  isPacking: boolean;
  /** Those that its orders were in before. */
  cameFrom?: Parcel[];
  /** What she has put in it and written on it. Left out once she cannot be sure. */
  box?: string;
  /** As it was when she bought it. */
  label?: { tracking: string; number: number; address: Address; units: Unit[] };
}

/** One from Shippo. */
export interface BoughtLabel {
  /** The shop's name for it, and Shippo's for its rate. */
  id: string;
  rate: string;
  /** The orders, goods and address that it was bought for. */
  purpose: string;
  address: Address;
  units: number;
  isVoided: boolean;
}

export interface Order {
  id: number;
  /** These four are the shop's names for it. */
  number: number;
  token: string;
  cartId: string;
  link: string;

  state: 'unpaid' | 'lapsed' | 'paid';
  /** When its hold ends, or ended. */
  heldUntil: number;
  /** The step at which the shop could first see that. */
  lapsedAt?: number;
  email: string;
  name: string;
  address: Address;
  /** Each time that a buyer changed it. */
  movedAt?: number[];
  parcel: Parcel;
  addsTo?: Order;
  replaces?: Order;
  units: Unit[];

  code?: Code;
  discount: number;
  postage: number;
  /** The postage's tax is part of the tax. */
  tax: number;
  postageTax: number;
  total: number;
  payments: number;
  refunds: Refund[];

  /** Flags that she has yet to dismiss. */
  flags: Set<string>;
  waits: Wait[];
  wasDisputed?: true;
  wasPaidLate?: true;
  /** Square cannot reopen an order. */
  isClosedAtSquare?: true;
}

export interface Run {
  id: number;
  /** The shop's name for it. */
  key: string;
  good: Good;
  isOpen: boolean;
  /** From its first delivery on. */
  hasArrived: boolean;
  /** After a delivery, only the rest is. */
  isCancelled: boolean;
  cap: number;
  closesAt: number;
  shipsBy: string | null;
  /** The last day that she was mailed a warning of. */
  warnedOf?: string;
}

/** What an order's buyer has been told of one run. */
export interface Wait {
  run: Run;
  promised: string;
  /** The last delay, and the path of that mail's link. */
  notice?: { shipsBy: string | null; answerBy?: string; isCancelled?: true; path?: string };
  knowsOfCancellation?: true;
}

export interface Stock {
  /** Unsold units at home, by what she has told the shop. Below zero when something was oversold. */
  shelf: number;
  isCounted: boolean;
}

/** One good at one event. */
export interface Table {
  good: Good;
  taken: number;
  /** What is really there, or really came home. */
  units: number;
  /** Sold without the shop's or Square's knowing. */
  unseen: number;
  /** Sold by the till from the shelf, once the table was bare. They count as taken when she takes more. */
  beyond: number;
  /** As she typed it. */
  cameHome?: number;
  /** Did not come home, though Square still counts it. */
  missing: number;
  isRecounted?: true;
}

export interface Event {
  id: number;
  key: string;
  name: string;
  tables: Table[];
  endedAt?: number;
  /** The others that were running then. */
  lastCompany?: Event[];
}

/** What was rung up. A gift card has no good and no amount, and a return has negative numbers. */
export interface TillSale {
  /** Square's name for it, for as long as it can be returned or disputed. */
  key?: string;
  good?: Good;
  /** Of a return, only what was restocked. */
  quantity: number;
  /** Of each. */
  cost?: number;
  /** With the tax that is included. */
  amount: number;
  isRead?: true;
  /** The events that were running, each before any with a better claim to it. */
  during: Event[];
}

export interface DueMail {
  to: string;
  kind: string;
  /** Its subject names one of these. */
  about: Pick<Order, 'number'>[];
  mentions?: string;
  /** One refund may be paid out in parts, each with its mail. */
  mayRepeat?: boolean;
  onRead?: (text: string) => void;
}

export function createWorld() {
  const stock = ALL_GOODS.map((good) => [
    good,
    { shelf: GOODS[good].stock ?? 0, isCounted: GOODS[good].stock !== null },
  ]);
  return {
    now: START,
    stock: Object.fromEntries(stock) as Record<Good, Stock>,
    orders: [] as Order[],
    runs: [] as Run[],
    events: [] as Event[],
    tillSales: [] as TillSale[],
    books: { costs: {}, expenses: [], chargebacks: [] } as Books,
    /** The tax file's rows of days that were over, as last read. */
    filed: [] as string[],
    labelsBought: 0,
    boughtLabels: [] as BoughtLabel[],
    wasRestored: false,
    ...createFanWorld(),
    commissions: { all: [], dueMails: [] } as Commissions,
    comic: undefined as Comic | undefined,
    sketchbook: undefined as Sketchbook | undefined,
    /** The orders with files or a tip, which share no parcel and no stock with the others. */
    purchases: [] as Purchase[],
    sheets: {} as Partial<Record<'exported' | 'own', Sheet>>,
    /** What this step must send. */
    dueMails: [] as DueMail[],
    /** How the subjects begin of what it must tell the owner, apart from new orders. */
    dueToOwner: [] as string[],
    /** Each email with a street that its owner may be told. */
    knownStreets: new Set<string>(),
  };
}
export type World = ReturnType<typeof createWorld>;

export const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);
export const unique = <Item>(items: Item[]) => [...new Set(items)];

const days = new Intl.DateTimeFormat('en-CA', { timeZone: 'America/New_York' });
export const dayOf = (time: number) => days.format(time);
const hours = new Intl.DateTimeFormat('en-GB', { timeZone: 'America/New_York', hour: 'numeric' });
export const hourOf = (time: number) => Number(hours.format(time));
export const addDays = (day: string, more: number) =>
  new Date(Date.parse(day) + more * DAY).toISOString().slice(0, 10);

/** As in `{ sticker: 2 }`. */
export function tally(units: { good: Good }[]) {
  const counts: Partial<Record<Good, number>> = {};
  for (const { good } of units) counts[good] = (counts[good] ?? 0) + 1;
  return counts;
}

export const inWords = (units: { good: Good }[]) =>
  Object.entries(tally(units))
    .map(([good, count]) => `${count} ${good}${count > 1 ? 's' : ''}`)
    .join(' and ');

// Orders

export const paidOrders = (world: World) => world.orders.filter(({ state }) => state === 'paid');
export const firstOf = (order: Order) => order.addsTo ?? order;
export const unsent = (order: Order) => order.units.filter((one) => !one.shipment && !one.refund);
export const awaited = (order: Order) => unsent(order).filter(({ isAwaited }) => isAwaited);
export const shipmentsOf = (order: Order) =>
  unique(order.units.flatMap((one) => one.shipment ?? []));
export const refundsOf = (order: Order, state: Refund['state']) =>
  order.refunds.filter((refund) => refund.state === state);
export const gotBack = (order: Order) =>
  sum(refundsOf(order, 'completed').map(({ amount }) => amount));
export const isRefunding = (order: Order) => refundsOf(order, 'pending').length > 0;
export const postageKept = (order: Order) =>
  order.postage -
  sum(order.refunds.map(({ state, postage }) => (state === 'failed' ? 0 : postage)));

/** So much of its postage, with the tax that was paid on that. */
export const withTax = (order: Order, postage: number) =>
  postage && postage + (postage * order.postageTax) / order.postage;
export const paidForGoods = (order: Order) => order.total - withTax(order, order.postage);

export function statusOf(order: Order) {
  if (order.state !== 'paid') return order.state === 'unpaid' ? 'pending' : 'cancelled';
  if (unsent(order).length > 0) return 'paid';
  if (order.total > 0 && gotBack(order) > order.total - 0.01) return 'refunded';
  if (shipmentsOf(order).length > 0) return 'shipped';
  return isRefunding(order) ? 'paid' : 'refunded';
}

/** Only a refund that is under way keeps it from its end, so it may or may not be in its parcel. */
export const isInLimbo = (order: Order) => isRefunding(order) && unsent(order).length === 0;

/** A refund from Square's dashboard may have been for something that has yet to ship. */
export const hasUnexplainedRefund = (order: Order) => order.refunds.some(({ meant }) => meant);

export const isHeldBack = (order: Order) =>
  order.flags.has('disputed') || order.flags.has('refund_failed') || hasUnexplainedRefund(order);

// Parcels

/** The orders that have something waiting for this order's box, oldest first. */
export const parcelOf = (world: World, { parcel }: Order) =>
  paidOrders(world).filter((order) => order.parcel === parcel && unsent(order).length > 0);

export const canLeave = (parcel: Order[]) =>
  parcel.every(
    (order) => !order.parcel.isHeld && !isHeldBack(order) && awaited(order).length === 0,
  );

export const isInDoubt = (world: World, { parcel }: Order) =>
  world.orders.some((order) => order.parcel === parcel && isInLimbo(order));

/** Orders that were refunded before anything left stay with their parcel, and so does any postage that they kept. */
export const emptiedOf = (world: World, { parcel }: Order) =>
  paidOrders(world).filter(
    (order) => order.parcel === parcel && unsent(order).length + shipmentsOf(order).length === 0,
  );

/** Goodwill on top of cheap goods can come to more than they cost, and the rest is then of the postage. */
const hasRefundedBeyondGoods = (order: Order) =>
  gotBack(order) > order.total - withTax(order, postageKept(order)) + 0.01;

/** Whether postage that a finished order has kept counts towards its parcel's is left open, as is what goodwill took of it. */
export const hasStrayPostage = (world: World, { parcel }: Order) =>
  paidOrders(world).some(
    (order) =>
      [parcel, ...(parcel.cameFrom ?? [])].includes(order.parcel) &&
      (unsent(order).length === 0 || hasRefundedBeyondGoods(order)) &&
      postageKept(order) > 0,
  );

/** The orders with something left to ship, whose parcels' contents are certain. */
export const openOrders = (world: World) =>
  paidOrders(world).filter((order) => unsent(order).length > 0 && !isInDoubt(world, order));

export const readyOrders = (world: World) =>
  openOrders(world).filter((order) => canLeave(parcelOf(world, order)));

// Stock

const unitsOf = (orders: Order[], good: Good) =>
  orders.flatMap(({ units }) => units).filter((unit) => unit.good === good);

const heldUnits = (world: World, good: Good) =>
  unitsOf(
    world.orders.filter(({ state }) => state === 'unpaid'),
    good,
  );
export const held = (world: World, good: Good) => heldUnits(world, good).length;
export const heldInStock = (world: World, good: Good) =>
  heldUnits(world, good).filter(({ run }) => !run).length;

/** Sold units that are at home. One is sold until its refund is complete. */
export const toShip = (world: World, good: Good) =>
  unitsOf(paidOrders(world), good).filter(
    ({ isAwaited, shipment, refund }) => !isAwaited && !shipment && refund?.state !== 'completed',
  ).length;

/** What she would see there. */
export const onShelf = (world: World, good: Good) =>
  Math.max(0, world.stock[good].shelf + toShip(world, good));

/** Pre-ordered units that have not come. One is owed until its refund is complete. */
export const owed = (world: World, good: Good) =>
  unitsOf(paidOrders(world), good).filter(
    ({ isAwaited, refund }) => isAwaited && refund?.state !== 'completed',
  ).length;

/** The run that stands in for this good's stock, until its first delivery. */
export const runOf = ({ runs }: World, good: Good) =>
  runs.find((run) => run.good === good && !run.hasArrived && !run.isCancelled);

export function placesTaken(world: World, run: Run) {
  const standing = world.orders.filter(({ state }) => state !== 'lapsed');
  // A refund that is pending may yet fail.
  const keepsPlace = (unit: Unit) => unit.run === run && unit.refund?.state !== 'completed';
  return unitsOf(standing, run.good).filter(keepsPlace).length;
}

export const freeAtHome = (world: World, good: Good) =>
  Math.max(0, world.stock[good].shelf - held(world, good) - owed(world, good));

export function onSale(world: World, good: Good) {
  const run = runOf(world, good);
  if (run) return run.isOpen ? Math.max(0, run.cap - placesTaken(world, run)) : 0;
  return world.stock[good].isCounted ? freeAtHome(world, good) : ENDLESS;
}

// Events

export const runningEvents = (world: World) => world.events.filter(({ endedAt }) => !endedAt);

export const tableOf = (world: World, good: Good) =>
  runningEvents(world)
    .flatMap(({ tables }) => tables)
    .find((table) => table.good === good);

/** As far as the shop can know. */
export const leftOn = ({ units, unseen }: Table) => units + unseen;

/** A count makes up for any mistake in what came home before it. */
export function countShelf(world: World, good: Good, shelf: number) {
  world.stock[good] = { shelf, isCounted: true };
  for (const { tables, endedAt } of world.events) {
    for (const table of tables) if (endedAt && table.good === good) table.isRecounted = true;
  }
}

// Mail

/** Someone with several of these orders hears once. */
export function mail(
  world: World,
  orders: Pick<Order, 'number' | 'email'>[],
  kind: string,
  more: Partial<DueMail> = {},
) {
  for (const to of unique(orders.map(({ email }) => email))) {
    world.dueMails.push({ to, kind, about: orders.filter(({ email }) => email === to), ...more });
  }
}

export function learnAddress(world: World, order: Order) {
  world.knownStreets.add(`${firstOf(order).email} ${order.address.street}`);
}
