//! Plays the matches by which `tune` judges its candidates.

use std::collections::BTreeMap;

use indicatif::ProgressBar;
use rulec_runtime::Game;
use serde_json::Value;

use super::search::Judge;
use super::space::{Choice, Space};
use crate::caller::Caller;
use crate::contender::Contender;
use crate::failure::{Failure, Result};
use crate::parameters::{self, Assignments};
use crate::sim::flags::TuneFlags;
use crate::sim::goal::{self, Goal};
use crate::sim::output::analysis::summarise;
use crate::sim::output::summary::figures_of;
use crate::sim::plan::{Plan, Results, Variant, tournament_roster};
use crate::sim::runner::Runner;
use crate::sim::shard::Shard;
use crate::sim::statistics::Merge;
use crate::sim::watch::Interrupts;
use crate::text::excerpt;

/// However many candidates share a round, each gets so many seeds.
const LEAST_SEEDS: u64 = 4;

pub struct Trials<'run> {
    game: &'static Game,
    flags: &'run TuneFlags,
    caller: &'run Caller,
    interrupts: &'run Interrupts,
    space: Space,
    /// The goals may need a duel, a tournament or both.
    plans: Vec<Plan>,
    /// For each candidate, a variant for each plan; or why the game does not start with its values.
    variants: BTreeMap<Choice, std::result::Result<Vec<Variant>, String>>,
    /// For the candidates of the latest round, the results of each plan.
    standing: BTreeMap<Choice, Vec<Results>>,
    pub leader: Option<Choice>,
    /// The first seed that has not been played.
    pub seed: u64,
    pub rounds: u64,
    pub matches: u64,
    pub progress: ProgressBar,
}

pub enum Stop {
    Interrupted,
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        Stop::Failed(failure)
    }
}

impl<'run> Trials<'run> {
    pub fn new(
        game: &'static Game,
        flags: &'run TuneFlags,
        caller: &'run Caller,
        interrupts: &'run Interrupts,
    ) -> Result<Self> {
        let (goals, mut plan) = (&flags.goal, Plan::new(game, &flags.play, 0)?);
        // One value of each range is enough to find a constant that is given twice.
        let firsts = flags
            .vary
            .iter()
            .map(|range| parameters::Sweep { name: range.name.clone(), values: range.values[..1].into() });
        parameters::grid(&plan.set, &Vec::from_iter(firsts))?;
        plan.collect.extend(goals.iter().filter_map(Goal::collected).map(Into::into));
        plan.events.extend(goals.iter().filter_map(Goal::event).map(Into::into));
        plan.effects |= goals.iter().any(Goal::needs_effects);
        let names = plan.set.keys().chain(flags.vary.iter().map(|range| &range.name));
        let are_alike = flags.seats.p1 == flags.seats.p2 && names.clone().all(|name| !name.contains(':'));
        if let Some(goal) = goals.iter().find(|goal| goal.is_about_sides() && are_alike) {
            return Err(Failure::Refusal(format!(
                "--goal {}: both seats have the same player, so neither can lead; seat another with --p2, \
                 or vary one seat's constant, as in --vary p1:NAME=1..8",
                excerpt(&goal.typed)
            )));
        }
        let needs_swap = |goal: &Goal| goal.is_about_sides() || (goal.is_about_first_seat() && !are_alike);
        let mut plans = Vec::new();
        if !goals.iter().all(Goal::needs_tournament) {
            plans.push(Plan { swap: flags.swap || goals.iter().any(needs_swap), ..plan.clone() });
        }
        if goals.iter().any(Goal::needs_tournament) {
            plans.push(Plan {
                tournament: true,
                mirrors: goals.iter().any(Goal::needs_mirrors),
                swap: true,
                ..plan.clone()
            });
        }
        Ok(Trials {
            game,
            flags,
            caller,
            interrupts,
            space: Space::new(&flags.vary, plan.seed),
            plans,
            variants: BTreeMap::new(),
            standing: BTreeMap::new(),
            leader: None,
            seed: plan.seed,
            rounds: 0,
            matches: 0,
            progress: ProgressBar::hidden(),
        })
    }

    /// The constants of `--set`, together with those that `choice` gives.
    pub fn constants(&self, choice: Option<&Choice>) -> Assignments {
        let chosen = choice.into_iter().flat_map(|choice| self.space.assignments(choice));
        self.plans[0].set.clone().into_iter().chain(chosen).collect()
    }

    /// How many candidates have been tried, and the reason for each one that was refused.
    pub fn tried(&self) -> (usize, Vec<&str>) {
        (
            self.variants.len(),
            self.variants.values().filter_map(|it| it.as_ref().err().map(String::as_str)).collect(),
        )
    }

    fn variants_of(&self, constants: &Assignments) -> Result<Vec<Variant>> {
        let variant = |plan: &Plan| {
            Variant::new(self.game, constants.clone(), |game, set| match plan.tournament {
                true => tournament_roster(game, &[], set),
                false => Ok(Contender::of_seats(&self.flags.seats, game, set)?.into()),
            })
        };
        self.plans.iter().map(variant).collect()
    }

    fn runner(&self, plan: &Plan, seeds: u64) -> Runner<'run> {
        let plan = Plan { seed: self.seed, matches: seeds, ..plan.clone() };
        Runner { plan, shard: Shard::WHOLE, threads: self.flags.play.threads, interrupts: self.interrupts }
    }

    /// Plays the next seeds with these constants, as `sim` would.
    pub fn confirm(&self, constants: &Assignments) -> Result<Vec<Results>> {
        let plans = self.plans.iter().zip(self.variants_of(constants)?);
        plans
            .map(|(plan, variant)| self.runner(plan, self.flags.matches.get()).run(&[variant], None, false))
            .collect()
    }

    /// The figures of each plan.
    pub fn figures(&self, results: &[Results]) -> Vec<Value> {
        results
            .iter()
            .map(|results| figures_of(&summarise(results, self.game.file_name(), self.caller).points[0]))
            .collect()
    }

    /// Of the figures of each plan, those that the goal reads.
    pub fn read_by<'figures>(goal: &Goal, figures: &'figures [Value]) -> &'figures Value {
        &figures[if goal.needs_tournament() { figures.len() - 1 } else { 0 }]
    }

    /// Adds so many seeds to what a candidate has played.
    fn play(&mut self, choice: &Choice, seeds: u64) -> std::result::Result<Vec<Results>, Stop> {
        let (mut all, mut earlier) =
            (Vec::new(), self.standing.remove(choice).unwrap_or_default().into_iter());
        for (plan, variant) in self.plans.iter().zip(self.variants[choice].iter().flatten()) {
            let mut results = self.runner(plan, seeds).try_out(variant)?;
            if results.interrupted {
                return Err(Stop::Interrupted);
            }
            self.matches += seeds * plan.seatings(variant.roster.len()).len() as u64;
            earlier
                .next()
                .into_iter()
                .for_each(|mut earlier| results.points[0].census.merge(earlier.points.remove(0).census));
            all.push(results);
        }
        Ok(all)
    }
}

impl Judge for Trials<'_> {
    type Stop = Stop;

    fn round(&mut self, mut candidates: Vec<Choice>) -> std::result::Result<Vec<Choice>, Stop> {
        for choice in &candidates {
            if !self.variants.contains_key(choice) {
                let variants = self.variants_of(&self.constants(Some(choice)));
                self.variants.insert(choice.clone(), variants.map_err(|failure| failure.to_string()));
            }
        }
        let refusal = candidates.iter().find_map(|choice| self.variants[choice].as_ref().err()).cloned();
        candidates.retain(|choice| self.variants[choice].is_ok());
        if let Some(refusal) = refusal.filter(|_| candidates.is_empty()) {
            return Err(Failure::Refusal(refusal).into());
        }
        // All play the same seeds, so that their luck is as alike as it can be.
        let seeds = (self.flags.matches.get() / candidates.len() as u64).max(LEAST_SEEDS);
        let results = candidates
            .iter()
            .map(|choice| self.play(choice, seeds))
            .collect::<std::result::Result<Vec<_>, _>>()?;
        (self.seed, self.rounds) = (self.seed.wrapping_add(seeds), self.rounds + 1);
        self.progress.inc(1);

        let (goals, figures) =
            (Vec::from_iter(&self.flags.goal), Vec::from_iter(results.iter().map(|it| self.figures(it))));
        let read =
            figures.iter().map(|figures| goals.iter().map(|goal| Trials::read_by(goal, figures)).collect());
        let order = goal::rank(&goals, &Vec::from_iter(read));
        let order = order
            .map_err(|(goal, cause)| Failure::Refusal(format!("--goal {}: {cause}", excerpt(&goal.typed))))?;
        let ranked = Vec::from_iter(order.into_iter().map(|place| candidates[place].clone()));
        self.standing = candidates.into_iter().zip(results).collect();
        self.leader = ranked.first().cloned();
        Ok(ranked)
    }
}
