// From the odds tab's fields to what the engine is asked.

import type { Figures, Method, Outline, Question, Simulation } from "../engine/types";
import type { Fields } from "../saved/fields";
import { listOf, searches, seated } from "./styles";

export const PARAM = "param.";

/** A player who searches takes thousands of times as long. */
const [USUAL_GAMES, GAMES_WITH_SEARCH] = ["100000", "200"];

export function paramsIn(fields: Fields): [string, string][] {
  const params = Object.entries(fields).filter(([name]) => name.startsWith(PARAM));
  return params.map(([name, value]) => [name.slice(PARAM.length), String(value)]);
}

export function usualGames({ play }: Fields): string {
  return listOf(String(play)).some(searches) ? GAMES_WITH_SEARCH : USUAL_GAMES;
}

/** Fields that the form does not show for these rules and this method count for nothing. */
export function questionOf(fields: Fields, outline: Outline): Question {
  const text = (name: string): string => String(fields[name] ?? "").trim();
  const method = text("method") as Method;
  const isComparison = method === "compare";
  const styles = isComparison
    ? listOf(outline.hasChoices ? text("compared") : "")
    : seated(text("play"), outline);
  const games = { solve: "", simulate: text("games") || usualGames(fields) };
  return {
    setting: { rules: String(fields.rules), params: paramsIn(fields), styles },
    method,
    games: isComparison ? text("gamesEach") : games[method],
    seed: method === "solve" ? "" : text("seed") || text("usedSeed"),
    figures: method === "solve" ? (text("figures") as Figures) : "auto",
    after: isComparison ? "" : text("after"),
    spread: outline.tallies.includes(String(fields.spread)) ? String(fields.spread) : "",
    within: outline.hasSecrets ? text("within") : "",
  };
}

/** Whether the games are worth sharing out. Each worker would have to solve best play for itself. */
export function isForEachCore(
  { method, setting: { styles } }: Question,
  outline: Outline,
): boolean {
  const isSolvedFirst = outline.hasChoices && styles.includes("best") && !styles.some(searches);
  return method === "compare" || (method === "simulate" && !isSolvedFirst);
}

/** The fields for the suggested simulation, unless only the number of games would be new. */
export function simulationFields(
  { games, styles }: Simulation,
  { method, setting }: Question,
): Fields | undefined {
  const isNew = method === "solve" || (styles !== null && setting.styles.includes("best"));
  return isNew
    ? { method: "simulate", games, ...(styles === null ? {} : { play: styles }) }
    : undefined;
}
