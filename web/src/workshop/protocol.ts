/** The JSON of server/room/protocol.go, which says what each field means. */

export interface Greeting {
  secret?: string;
  plan?: Plan;
  save?: string;
  page?: string;
  token?: string;
  load?: string;
  name?: string;
}

export interface Plan {
  lobby?: boolean;
  scenario?: string;
  voters?: number;
  observers?: number;
  groups?: number;
}

export interface Settings {
  pace: number;
  hurry: boolean;
  frozen: boolean;
  locked: boolean;
  awayCrashes: boolean;
  algorithm: boolean;
}

export interface Command {
  do: string;
  text?: string;
  table?: number;
  seat?: number;
  question?: number;
  choice?: string;
  settings?: Partial<Settings>;
}

export type Send = (command: Command) => void;

export interface Notice {
  welcome?: Welcome;
  roster?: Roster;
  save?: string;
  problem?: Refusal;
}

export interface Welcome {
  person?: number;
  token?: string;
  link?: string;
  qr?: string[];
  private?: boolean;
}

export interface Roster {
  settings: Settings;
  lobby: boolean;
  people: Person[];
  tables: Table[];
}

export interface Person {
  number: number;
  name?: string;
  away?: boolean;
  left?: boolean;
}

export interface Table {
  scenario: string;
  seats: Seat[];
  full?: boolean;
  poll?: Poll;
}

export interface Seat {
  id: number;
  observer?: boolean;
  person?: number;
  bot?: boolean;
  up?: boolean;
  epoch: number;
  zxid: string;
  question?: number;
  answered?: number;
  correct?: number;
}

export interface Poll {
  number: number;
  guessed: number;
  winner: number;
  guesses?: number[];
}

export interface Refusal {
  code: string;
  detail?: string;
}

export const maxMembers = 63;
export const codeLetters = "BCDFGHJKMNPQRSTVWXZ23456789";
export const codeLength = 6;
