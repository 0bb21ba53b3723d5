// The server writes games.js from each game's `Description`, and the report holds a copy.

export interface Description {
  name: string;
  title: string;
  shape: "square" | "rhombus";
  /** The usual size of its board. */
  size: number;
  /** The least size and the greatest, if there is a choice. */
  sizes: [number, number] | null;
  /** In each turn but the first, which has one. */
  stones_a_turn: number;
  swaps: boolean;
  /** A move list is read as this game once its size is given. */
  sized_lists: boolean;
  /** The engine can show its threats and priors. */
  scans: boolean;
  /** What dark and light must do, if that differs. */
  goals: [string, string] | null;
  rules: string[];
}

export const GAMES: Description[];
