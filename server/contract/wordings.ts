// What the shop says differently in its two voices. A page gets only the voice in use, with the
// site's settings, so the browser never imports this table.

export const WORDINGS = {
  // Every page
  description: ['Art and loot by {artist}.', 'Art by {artist}.'],
  noScript: [
    'This dungeon is pitch dark without JavaScript. Turn it on to come in.',
    'This shop needs JavaScript. Please turn it on.',
  ],
  ageTitle: ['Halt, mortal!', 'Before you come in'],
  ageText: [
    '{title} is for grown-ups. Please confirm that you are 18 or older.',
    '{title} is for adults. Please confirm that you are 18 or older.',
  ],
  demoBanner: ['No real money, no real loot.', 'No real money moves, and nothing ships.'],
  copyright: [
    'All art © {artist}. Steal it and the mimic finds out where you live.',
    'All art © {artist}.',
  ],
  allProducts: ['All the loot', 'All products'],
  notFoundTitle: ["Doesn't exist", 'Page not found'],
  notFound: [
    "There's jack squat down here. Get your ass out before something eats it.",
    'There is nothing at this address. It may have moved, or sold out for good.',
  ],
  notFoundAction: ['Flee to the shop', 'Go to the shop'],
  outageTitle: ['The torches went out', 'That did not load'],
  outage: [
    "We couldn't load this. Nothing is lost, it's just very dark in here.",
    'Nothing is lost. Check your connection, and try again.',
  ],
  searchPlaceholder: ['Come get this cookie', 'Search'],
  searching: ['Rummaging...', 'Searching...'],
  searchFailed: ['The search goblin fell down the stairs.', 'Search did not load.'],
  noResults: ['Nothing like that down here. No cookie either.', 'Nothing matches that.'],
  songPlaying: ['Shut up and listen to the music', 'The song is already playing'],
  songOver: [
    "That's the whole song. Bye now, and don't pick at it.",
    'That was the whole song. Thank you for listening.',
  ],

  // Home
  homeTitle: ['HOME', 'Home'],
  headline: ["Come in, it's damp.", 'Welcome'],
  intro: [
    'Art by {artist}, who was told to go outside and went underground instead. Take what you like. Then pay for it, you animal.',
    'Original art by {artist}, and things to take home.',
  ],
  enterShop: ['Enter the shop', 'Visit the shop'],
  newest: ['Fresh loot', 'New in the shop'],
  seeAllProducts: ['See all the loot', 'See all products'],
  reportIntro: [
    "Something busted, cursed or on fire? Tell us, and we'll send a goblin with a hammer.",
    'If something on this site is not working, please say so here.',
  ],
  reportPlaceholder: [
    'What broke, and what were you poking at the time?',
    'What went wrong, and what were you doing?',
  ],
  addScreenshots: ['Show us the evidence', 'Add screenshots'],
  pickSmallerImage: ['Pick a smaller image, pal', 'Pick a smaller image'],

  // Browsing
  shopTitle: ['SHOP', 'Shop'],
  shopSubtitle: ['Pick a door. Hardly any of them bite.', 'Choose a category.'],
  noCategoriesTitle: ['No doors yet', 'No categories yet'],
  noCategories: [
    'Nobody has sorted the loot. Whatever there is lies in one big heap.',
    'Everything in the shop is on one page for now.',
  ],
  otherCategories: ['Try another door', 'All categories'],
  noProducts: [
    'Some other adventurer got here first. Greedy little gremlin.',
    'There is nothing here at the moment. Please look again soon.',
  ],
  dropOpens: [
    'No need to reload: the chest opens by itself, for everyone at once.',
    'No need to reload: it goes on sale here, for everyone at once.',
  ],
  gallerySubtitle: ["Hung by {artist}. Don't lick the art.", 'Art by {artist}.'],
  noArtTitle: ['Bare walls', 'No art here yet'],
  noArt: ['Either the paint is still wet, or the goblins ate it.', 'Please look again soon.'],
  aboutTitle: ['ABOUT', 'About'],
  aboutSubtitle: ['Meet the thing that lives down here.', 'Meet {artist}.'],
  aboutMissing: ["That doesn't exist for some reason.", 'No text has been included yet'],
  aboutNobody: ['Who knows', ''],
  aboutFailed: [
    "Satanic black magic shit...something's not right",
    'Error retrieving the About page',
  ],
  faqSubtitle: ['You ask. Something in the dark answers.', 'Questions and answers.'],
  askPlaceholder: ['Shout it down the well...', 'What would you like to know?'],
  noAnswersTitle: ['Nothing but echoes', 'Be the first to ask'],
  policiesSubtitle: [
    'The fine print, in large print.',
    'How orders are sent, and what happens if one goes wrong.',
  ],

  // Buying
  emptyCart: [
    'Not even a cursed spoon. Embarrassing, frankly.',
    'Whatever you add will wait for you here.',
  ],
  emptyCartAction: ['Go find some loot', 'Visit the shop'],
  vanishedProduct: ['Vanished loot', 'Unavailable item'],
  cartSummary: ['The damage', 'Summary'],
  secondLine: ['Apartment, suite or lair (optional)', 'Apartment or suite (optional)'],
  badZip: ['Give a legit ZIP code', 'Enter a valid ZIP code'],
  openingPayment: ['Waking the cashier...', 'Opening the payment page...'],
  demoPay: ['Pay with pretend gold', 'Make a pretend payment'],
  demoBuyer: ['Demo Adventurer', 'Test Buyer'],
  demoPreOrder: [
    'In the demo there is nothing to pay, so keep your gold.',
    'In the demo there is nothing to pay.',
  ],
  thanks: ['The goblins thank you for your gold.', 'Thank you for your order.'],
  orderItems: ['The loot', 'Items'],
  orderPending: [
    'A goblin is sitting on your loot until you pay.',
    'Your items are held for you until you pay.',
  ],
  orderPaid: [
    'Your loot is waiting to be shipped. Keep this link to check on it.',
    'Your order is waiting to be shipped. Keep this link to check on it.',
  ],
  orderShipped: [
    'It has escaped the dungeon and is on its way to you.',
    'It is on its way to you.',
  ],
  orderRefunded: [
    'Your gold is going back the way it came.',
    'Your money is going back the way it came.',
  ],
  orderCancelled: [
    'This order was not paid, so its loot went back on the shelf.',
    'This order was not paid, so its items are on sale again.',
  ],

  // Mail and packing slips
  receiptMail: [
    'Thank you! Your loot is being packed, and you will hear again when it ships.',
    'Thank you! Your order is being packed, and you will hear again when it ships.',
  ],
  shippedMail: [
    'Your loot has escaped the dungeon and is on its way.',
    'Your order is on its way.',
  ],
  slipThanks: [
    'Thank you for raiding the dungeon! There is more loot at',
    'Thank you for your order! There is more at',
  ],

  // Signing in
  loginTitle: ['Who goes there?', 'Owner login'],
  loginSecondTitle: ['Fine. Papers, please', 'Your email and password'],
  wrongAnswer: ['Wrong. The door laughs at you.', 'That is not the answer.'],
  loginFailed: ['Uhhhhh...something glitched', 'That did not work. Try again.'],
  staffOnly: [
    "You ain't supposed to be here... unless you know what the heart is for.",
    'This page is for the owner, who signs in with the heart above.',
  ],
  aboutSaved: ['Yippee!', 'Saved'],
  aboutNotSaved: [
    "Wait, {artist}...do it my way. Something ain't right",
    'That was not saved. Try again.',
  ],
} satisfies Record<string, [crude: string, plain: string]>;

export type Phrases = Record<keyof typeof WORDINGS, string>;
