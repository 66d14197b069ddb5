// Does with RPG Dice Roller what "dicetui roll" does: rolls its argument, or
// else each line of standard input, and prints the results.
import { readFileSync, writeFileSync } from "node:fs";
import { DiceRoll } from "@dice-roller/rpg-dice-roller";

const lines = process.argv[2] ? [process.argv[2]] : readFileSync(0, "utf8").trimEnd().split("\n");
writeFileSync(1, lines.map((line) => new DiceRoll(line).output).join("\n") + "\n");
