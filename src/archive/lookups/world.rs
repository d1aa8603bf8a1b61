//! The world's streaks and records.

use std::cmp::Reverse;
use std::collections::HashMap;

use rust_decimal::Decimal;

use super::Searcher;
use crate::archive::Coverage;
use crate::archive::game::ArchivedGame;
use crate::error::{Refusal, Result};
use crate::games::dcss::{GAME, programs};
use crate::query::{Comparison, Condition, Conditions, Filter, Form, Streak, Test, Vocabulary};
use crate::scoring::{CHOSEN_SEED, Datum, Fact};
use crate::time::Moment;

/// As much of a winner's career as decides their streaks.
#[derive(Default)]
struct Career {
    wins: Vec<i64>,
    /// The last loss before each win, and the last after them all.
    losses: Vec<Option<i64>>,
    /// The ids of its name's spellings, and of the sources where it was played.
    spellings: Vec<i64>,
    sources: Vec<i64>,
}

/// By the id of the name, whatever its case.
type Careers = Vec<Option<Box<Career>>>;

impl Searcher {
    /// Every streak, with its name. A name's games on all sources are one career.
    pub async fn streaks(mut self, coverage: &Coverage) -> Result<Vec<(String, Streak)>> {
        let (mut facts, conditions) =
            eligible(&["name", "end", "won", "src"], Conditions::default())?;
        let [mut first, mut second] = [(); 2].map(|()| Filter::new(&conditions, &mut facts));
        let scan = self.prepare(&facts, &conditions).await?;

        // Two scans, because only the few losses between wins need to be kept.
        let finding_wins = self.run(&scan, Careers::new(), move |careers, batch| {
            let [names, ends, won] = [0, 1, 2].map(|column| batch.columns[column]);
            for row in first.matches(batch).into_iter().filter(|&row| won[row] == 1) {
                if let Ok(name) = usize::try_from(batch.codings[0].ignoring_case(names[row])) {
                    careers.resize_with(careers.len().max(name + 1), || None);
                    careers[name].get_or_insert_default().wins.push(ends[row]);
                }
            }
            Ok(())
        });
        let mut careers = finding_wins.await?;
        for career in &mut careers {
            *career = career.take().filter(|career| career.wins.len() as i64 >= Streak::MIN_WINS);
        }
        for career in careers.iter_mut().flatten() {
            career.wins.sort_unstable();
            career.losses = vec![None; career.wins.len() + 1];
        }
        let finding_losses = self.run(&scan, careers, move |careers, batch| {
            let [names, ends, won, sources] = [0, 1, 2, 3].map(|column| batch.columns[column]);
            for row in second.matches(batch) {
                let name = usize::try_from(batch.codings[0].ignoring_case(names[row]));
                if let Some(Some(career)) = name.ok().and_then(|name| careers.get_mut(name)) {
                    career.note(names[row], sources[row], (won[row] == 0).then_some(ends[row]));
                }
            }
            Ok(())
        });

        let mut streaks = Vec::new();
        for career in finding_losses.await?.into_iter().flatten() {
            let texts = |column: usize, ids: &[i64]| {
                Vec::from_iter(ids.iter().filter_map(|&id| match scan.codings[column].datum(id) {
                    Some(Datum::Text(text)) => Some(text),
                    _ => None,
                }))
            };
            let name = texts(0, &career.spellings).into_iter().min().unwrap_or_default();
            let mut form = career.form();
            for source in texts(3, &career.sources) {
                form.count_streaks_within(coverage.whole_stretch(&source));
            }
            streaks.extend(form.streaks().into_iter().map(|streak| (name.clone(), streak)));
        }
        Ok(streaks)
    }

    /// The best game of each combination. A tie stays with the earlier.
    pub async fn combination_records(
        mut self,
        conditions: &Conditions,
    ) -> Result<Vec<ArchivedGame>> {
        let (mut facts, conditions) = eligible(&["char", "sc", "end"], conditions.clone())?;
        let mut filter = Filter::new(&conditions, &mut facts);
        let scan = self.prepare(&facts, &conditions).await?.with_ids();
        let finding = self.run(&scan, HashMap::new(), move |records, batch| {
            let [combinations, scores, ends] = [0, 1, 2].map(|column| batch.columns[column]);
            for row in filter.matches(batch) {
                let game = (Reverse(scores[row]), ends[row], batch.ids[row]);
                let best = records.entry(combinations[row]).or_insert(game);
                *best = game.min(*best);
            }
            Ok(())
        });
        let ids = Vec::from_iter(finding.await?.into_values().map(|(.., id)| id));
        self.games(&ids).await
    }
}

impl Career {
    fn note(&mut self, spelling: i64, source: i64, lost_at: Option<i64>) {
        for (known, id) in [(&mut self.spellings, spelling), (&mut self.sources, source)] {
            if !known.contains(&id) {
                known.push(id);
            }
        }
        if let Some(ended) = lost_at {
            let last = &mut self.losses[self.wins.partition_point(|&win| win < ended)];
            *last = lost_at.max(*last);
        }
    }

    fn form(&self) -> Form {
        let mut form = Form::default();
        self.wins.iter().for_each(|&ended| form.add(Moment::from_unix(ended), true));
        self.losses.iter().flatten().for_each(|&ended| form.add(Moment::from_unix(ended), false));
        form
    }
}

/// The named facts, and the conditions narrowed to the games that can hold a record or a streak:
/// not those of programs, nor of a player who chose the seed and may have known the dungeon.
fn eligible(names: &[&str], conditions: Conditions) -> Result<(Vec<Fact>, Conditions), Refusal> {
    let vocabulary = Vocabulary::of(&GAME);
    let fact = |name: &str| vocabulary.fact(name).cloned();
    let programs = Test::OneOf(programs::all().into_iter().map(str::to_owned).collect());
    let is_a_program = Condition::Test(fact("name")?, programs);
    let is_unset = Test::Number(Comparison::Equal, Decimal::ZERO);
    let conditions = conditions
        .and(Condition::Not(Box::new(is_a_program)))
        .and(Condition::Test(fact(CHOSEN_SEED.name)?, is_unset));
    Ok((names.iter().map(|name| fact(name)).collect::<Result<_, _>>()?, conditions))
}
