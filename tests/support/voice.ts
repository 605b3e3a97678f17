export const DUNGEON_WORDS =
  /dungeon|goblin|gremlin|\bloot|\bgold\b|mimic|torch|mortal|\blair|cursed|adventurer|\bdoor|\bhell\b|\bass\b|shit|\bdamp\b|\bpal\b|meltdown|bandage/i;
