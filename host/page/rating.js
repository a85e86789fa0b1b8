// A player's Elo rating against a static site's CPUs, which the browser keeps.
//
// As on vsbox, an opponent is identified by its index in `meta.opponents`, and its `rating` there is only its starting rating.

/** @import { Meta } from "./scene.d.ts" */
/** @typedef {{ rating: number, wins: number, draws: number, losses: number }} Rival The wins and losses are the player's, against this CPU. */
/** @typedef {{ version: 1, own: number, rivals: Rival[] }} Ratings */

import { recall, remember } from "./memory.js";

const FIRST_RATING = 1000;
/** The rating of the only CPU in a game without `meta.opponents`. */
const USUAL_CPU_RATING = 1100;
/** The most that one match moves a rating. */
const MAX_CHANGE = 32;

/** @param {Meta} meta @returns {Ratings} */
export function recallRatings({ opponents }) {
  const { own = FIRST_RATING, rivals = [] } = recall("ratings") ?? {};
  const fresh = (opponents ?? [{ rating: USUAL_CPU_RATING }]).map(({ rating }) => ({ rating, wins: 0, draws: 0, losses: 0 }));
  return { version: 1, own, rivals: [...rivals, ...fresh.slice(rivals.length)] };
}

/**
 * Gives the player's rating before and after.
 * @param {Meta} meta
 * @param {number} opponent
 * @param {number} points 1 for a win, 0.5 for a draw and 0 for a loss.
 * @returns {[number, number]}
 */
export function rateMatch(meta, opponent, points) {
  const ratings = recallRatings(meta);
  const [before, rival] = [ratings.own, ratings.rivals[opponent]];
  const change = Math.round(MAX_CHANGE * (points - 1 / (1 + 10 ** ((rival.rating - before) / 400))));
  ratings.own += change;
  rival.rating -= change;
  rival[points === 1 ? "wins" : points === 0 ? "losses" : "draws"]++;
  remember("ratings", ratings);
  return [before, ratings.own];
}
