import type { Settings } from '../../contract/settings.ts';

export const DEFAULT_ABOUT_LINKS = [
  { label: 'Social feed', url: 'https://bsky.app/' },
  { label: 'Tip jar', url: 'https://ko-fi.com/' },
  { label: 'Subscribe', url: 'https://www.patreon.com/' },
  { label: 'Personal page', url: 'https://neocities.org/' },
];

const DEFAULT_FIXED_QUESTIONS = [
  {
    question: 'Can I draw fanart of your characters?',
    answer: "Hell yes. Tag me so I can scream about it. Just don't sell it.",
  },
  {
    question: 'Can I use your art as my profile picture?',
    answer: "Go for it, with credit. If you're a jerk online, wear someone else's face.",
  },
  {
    question: "What are your characters' body stats?",
    answer:
      'The slime is two feet tall, or nine feet wide on a hot day. The goblin is 3\'4" and 60% coffee. The dragon ate the tape measure.',
  },
  {
    question: 'Is there going to be a comic?',
    answer: 'Every time somebody asks, I push it back a month. See you in 2094.',
  },
  {
    question: 'What drawing software and tablet do you use?',
    answer: 'Krita, on a tablet held together by tape and one very old curse.',
  },
];

const DEFAULT_SHIPPING_POLICY = `Orders ship to US addresses only, and usually leave the dungeon within five business days. Pre-orders ship once they have been made.

You see the shipping cost before you pay. Parcels come with a tracking number, which shows on your order's page. An order sent as a stamped letter has no tracking, and says so before you pay.

Check your address twice. If it is wrong, or nothing has arrived after three weeks, get in touch with your order number.`;

const DEFAULT_REFUND_POLICY = `If something arrives damaged or is not what you ordered, get in touch within 30 days with your order number and a photo. You get a replacement or your money back.

Changed your mind? An order that has not shipped yet can be cancelled for a full refund.

Refunds go back to the way you paid, and can take up to ten business days to show.`;

export const DEFAULT_SETTINGS: Settings = {
  title: 'The Dungeon',
  artistName: 'Dungeon Keeper',
  secretQuestion: 'What the hell is that smell in the basement?',
  timeZone: 'America/New_York',
  ageGate: true,
  ageGateExit: 'https://www.chuckecheese.com/',
  aboutLinks: DEFAULT_ABOUT_LINKS,
  aboutPicture: null,
  ivBagPicture: null,
  bandagePicture: null,
  bandageTrack: null,
  meltdownPictures: [],
  meltdownClip: null,
  fixedQuestions: DEFAULT_FIXED_QUESTIONS,
  shippingPolicy: DEFAULT_SHIPPING_POLICY,
  refundPolicy: DEFAULT_REFUND_POLICY,
  rateTable: {
    mailer: { first: 850, further: 25 },
    box: { first: 950, further: 75 },
    tube: { first: 1400, further: 100 },
  },
  freeShippingFrom: null,
  letterRate: null,
  postageConfirmed: false,
  taxRates: [],
  squareTaxes: true,
  squareItemsStartAsDrafts: false,
};
