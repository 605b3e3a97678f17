export interface DemoProduct {
  slug: string;
  name: string;
  description: string;
  /** Width and height, in inches. */
  size: [number, number];
  /** Alt text by file name, under `/demo`. */
  pictures: Record<string, string>;
  /** Prices in cents. Without `stock`, nobody counts it. */
  variants: { name?: string; price: number; salePrice?: number; stock?: number }[];
  paymentLink?: string;
}

interface DemoCategory {
  name: string;
  slug: string;
  packageType: string;
  products: DemoProduct[];
}

const keychains: DemoProduct[] = [
  {
    slug: 'totally-normal-chest',
    name: 'Totally Normal Chest',
    description: 'Just a chest. Put your keys near it. Closer. Double-sided acrylic, some teeth.',
    size: [2.5, 2.5],
    pictures: { 'mimic-keychain': 'A keychain of a treasure chest with teeth and a long tongue' },
    variants: [{ price: 1200, stock: 14 }],
  },
  {
    slug: 'anxious-potion',
    name: 'Anxious Potion',
    description: 'Restores 20 health and worries that it should have been 25.',
    size: [1.75, 2.5],
    pictures: { 'potion-keychain': 'A keychain of a nervous health potion' },
    variants: [{ price: 1100, stock: 9 }],
  },
  {
    slug: 'skeleton-key',
    name: 'Skeleton Key',
    description: 'Opens nothing, and finds that hilarious.',
    size: [1.25, 3],
    pictures: { 'skeleton-key-keychain': 'A keychain of a key topped with a grinning skull' },
    variants: [{ price: 1000, stock: 20 }],
  },
  {
    slug: 'five-more-minutes-bat',
    name: 'Five More Minutes Bat',
    description: 'Still asleep at the factory. Pre-order now and he ships when he is up.',
    size: [2, 2.5],
    pictures: { 'bat-keychain': 'A keychain of a round bat, asleep upside down' },
    variants: [{ price: 1300, stock: 40 }],
    paymentLink: '/demo-pay/pre-order',
  },
  {
    slug: 'natural-one',
    name: 'Natural One',
    description: 'It knows what it did. You rolled to buy this and, well.',
    size: [2, 2],
    pictures: { 'cursed-die-keychain': 'A keychain of a smug twenty-sided die showing a one' },
    variants: [{ price: 1100, stock: 0 }],
  },
];

const stickers: DemoProduct[] = [
  {
    slug: 'unbothered-slime',
    name: 'Unbothered Slime',
    description: 'Stabbed, moisturised, thriving. Waterproof vinyl, as slimes tend to be.',
    size: [3, 3],
    pictures: {
      'slime-sticker': 'A sticker of a happy green slime with a sword stuck in it',
      'slime-sticker-laptop': 'The slime sticker on a laptop',
      'slime-sticker-bottle': 'The slime sticker on a water bottle',
    },
    variants: [{ price: 400, stock: 50 }],
  },
  {
    slug: 'monday-goblin',
    name: 'Monday Goblin',
    description: 'Do not raid his dungeon until he has finished that.',
    size: [2.5, 3],
    pictures: { 'goblin-sticker': 'A sticker of a tired goblin holding a coffee' },
    variants: [{ price: 450, salePrice: 300, stock: 32 }],
  },
  {
    slug: 'burnout-skull',
    name: 'Burnout Skull',
    description: 'Burning the candle at the one end he has left.',
    size: [2.25, 3],
    pictures: { 'skull-sticker': 'A sticker of a skull with a candle melting on top' },
    variants: [
      { name: 'Matte', price: 400, stock: 25 },
      { name: 'Holographic', price: 550, stock: 8 },
    ],
  },
  {
    slug: 'sir-shroomalot',
    name: 'Sir Shroomalot',
    description: 'Three inches tall, sworn to defend your laptop, mildly poisonous.',
    size: [2.5, 3],
    pictures: { 'mushroom-sticker': 'A sticker of a tiny mushroom knight' },
    variants: [{ price: 400, stock: 18 }],
  },
  {
    slug: 'clingy-ghost',
    name: 'Clingy Ghost',
    description: 'Has attachment issues. Luckily, that is what you want in a sticker.',
    size: [3, 3],
    pictures: { 'ghost-sticker': 'A sticker of a blushing ghost with a ball and chain' },
    variants: [{ price: 350 }],
  },
  {
    slug: 'his-cheesiness',
    name: 'His Cheesiness',
    description: 'Rightful king of the second sewer on the left. Kneel, but mind the puddle.',
    size: [2.5, 3],
    pictures: { 'rat-sticker': 'A sticker of a crowned rat holding a cheese' },
    variants: [{ price: 400, stock: 2 }],
  },
];

const posters: DemoProduct[] = [
  {
    slug: 'passive-income',
    name: 'Passive Income',
    description: 'A dragon, making money in her sleep. Printed on heavy matte paper.',
    size: [12, 16],
    pictures: { 'dragon-poster': 'A poster of a dragon napping on its hoard' },
    variants: [{ price: 2400, stock: 12 }],
  },
  {
    slug: 'not-up-to-code',
    name: 'Not Up to Code',
    description: 'The wizard did the extension himself. It is held up by spite and moonlight.',
    size: [12, 16],
    pictures: { 'tower-poster': 'A poster of a crooked wizard tower under a huge moon' },
    variants: [
      { name: 'Matte', price: 2200, stock: 10 },
      { name: 'Signed, gold foil', price: 3400, stock: 4 },
    ],
  },
  {
    slug: 'you-are-lost',
    name: 'You Are Lost',
    description: 'A complete map of the dungeon. The exit is not marked, for business reasons.',
    size: [12, 16],
    pictures: { 'map-poster': 'A poster of a dungeon map on parchment' },
    variants: [{ price: 1800, stock: 15 }],
  },
  {
    slug: 'goes-right-through-me',
    name: 'Goes Right Through Me',
    description: 'Skeletons walk into a bar and order a beer and a mop.',
    size: [12, 16],
    pictures: { 'tavern-poster': 'A poster of skeletons drinking in a tavern' },
    variants: [{ price: 2400, stock: 7 }],
  },
];

export const DEMO_CATALOG: DemoCategory[] = [
  { name: 'Keychains', slug: 'keychains', packageType: 'box', products: keychains },
  { name: 'Stickers', slug: 'stickers', packageType: 'mailer', products: stickers },
  { name: 'Posters', slug: 'posters', packageType: 'tube', products: posters },
];
