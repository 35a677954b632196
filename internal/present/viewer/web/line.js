// The game that Play or Analyse holds: a start, a line of plies, and how many of them are shown.

import { latest, post } from "./api.js";
import { choice } from "./dom.js";
import { side } from "./pieces.js";
import { clamp } from "./stepper.js";

// lineValues puts a game into an address.
export const lineValues = ({ board, plies, rules, ply }) => ({ board, plies: plies.join(" "), rules, ply: ply < plies.length ? ply : null });

export class Line {
  // position is the server's view of the game after ply plies.
  position;
  #nextSignal;

  constructor({ board, plies, rules = "hw2", ply }, signal) {
    Object.assign(this, { board, rules, plies: plies ? plies.split(" ") : [] });
    this.ply = clamp(ply ?? Infinity, this.plies);
    this.#nextSignal = latest(signal);
  }

  get whole() {
    return { board: this.board, plies: this.plies, rules: this.rules };
  }

  get shown() {
    return { ...this.whole, plies: this.plies.slice(0, this.ply) };
  }

  // change asks for the position after some changes, and makes them only if the server accepts.
  // A move that leaves the line replaces the rest of it. It reports whether any plies were lost so.
  async change(changes = {}) {
    const { board, plies, rules, ply, move } = { ...this.whole, ply: this.ply, ...changes };
    const position = await post("position", { board, rules, plies: plies.slice(0, ply), move }, this.#nextSignal());
    const leftLine = move && position.plies.at(-1) !== plies[ply];
    const line = leftLine ? position.plies : [...position.plies, ...plies.slice(move ? ply + 1 : ply)];
    const lost = this.position !== undefined && (position.board !== this.board || this.plies.some((old, i) => old !== line[i]));
    Object.assign(this, { position, rules: position.rules, board: position.board, plies: line, ply: position.plies.length });
    return lost;
  }
}

export const times = [[10, "10 ms"], [100, "0.1 s"], [1000, "1 s"], [3000, "3 s"], [10000, "10 s"]];

export const startChoices = [
  ["face-down", "face down"], ["deal", "face up, random"],
  ...Array.from({ length: 10 }, (_, i) => [String(i + 1).padStart(2, "0"), `board ${i + 1}`]),
];

export const rulesMenu = (chosen, onchange) =>
  choice("Rules", "rules", [...new Set(["hw2", "server2021", "final2016", "olympiad", "ntu2025", chosen])].map((name) => [name, name]), chosen, onchange);

const reasons = {
  "no-move": "as the other side cannot move", "quiet-limit": "too long with no capture", repetition: "by repetition",
  time: "on time", forfeit: "by forfeit", resignation: "by resignation", adjudication: "by adjudication",
};

export const reasonFor = (ending) => reasons[ending] ?? ending.replaceAll("-", " ");

export const describeScores = (scores) => `Red scores ${scores[0].toFixed(2)}, black ${scores[1].toFixed(2)}.`;

// who may name the winner, as in "You win".
export function describeEnding({ ending, endedAt, plies, winner, scores }, who) {
  return [
    winner === "unknown" ? `A draw, ${reasonFor(ending)}` : who ? [who, " with ", side(winner)] : [side(winner), " wins"],
    endedAt < plies.length && `, at ply ${endedAt} under these rules`, ". ", describeScores(scores),
  ];
}
