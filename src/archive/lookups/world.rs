//! The world's streaks and records.

use std::cmp::Reverse;
use std::collections::HashMap;

use rust_decimal::Decimal;

use super::scan::Scan;
use super::{Archived, Searcher};
use crate::archive::Coverage;
use crate::archive::tables::Layout;
use crate::error::{Refusal, Result};
use crate::games::dcss::{GAME, programs};
use crate::query::{Comparison, Condition, Conditions, Form, Streak, Test, Vocabulary};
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
    pub async fn streaks(
        mut self,
        conditions: Conditions,
        coverage: &Coverage,
    ) -> Result<Vec<(String, Streak)>> {
        let (facts, conditions) =
            (facts(["name", "end", "won", "src"])?, with_a_random_seed(conditions)?);
        let scan = || Scan::new(Layout::GAMES, &facts, &conditions);

        // Two scans, because only the few losses between wins need to be kept.
        let finding_wins = self.read_all(scan()?, None, Careers::new(), |careers, batch, rows| {
            let [names, ends, won] = [0, 1, 2].map(|column| batch.columns[column]);
            for &row in rows.iter().filter(|&&row| won[row] == 1) {
                if let Ok(name) = usize::try_from(batch.codings[0].ignoring_case(names[row])) {
                    careers.resize_with(careers.len().max(name + 1), || None);
                    careers[name].get_or_insert_default().wins.push(ends[row]);
                }
            }
            Ok(())
        });
        let mut careers = finding_wins.await?.0;
        for career in &mut careers {
            *career = career.take().filter(|career| career.wins.len() as i64 >= Streak::MIN_WINS);
        }
        for career in careers.iter_mut().flatten() {
            career.wins.sort_unstable();
            career.losses = vec![None; career.wins.len() + 1];
        }
        let finding_losses = self.read_all(scan()?, None, careers, |careers, batch, rows| {
            let [names, ends, won, sources] = [0, 1, 2, 3].map(|column| batch.columns[column]);
            for &row in rows {
                let name = usize::try_from(batch.codings[0].ignoring_case(names[row]));
                if let Some(Some(career)) = name.ok().and_then(|name| careers.get_mut(name)) {
                    career.note(names[row], sources[row], (won[row] == 0).then_some(ends[row]));
                }
            }
            Ok(())
        });

        let ((careers, codings), mut streaks) = (finding_losses.await?, Vec::new());
        for career in careers.into_iter().flatten() {
            let texts = |column: usize, ids: &[i64]| {
                Vec::from_iter(ids.iter().filter_map(|&id| match codings[column].datum(id) {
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
    pub async fn combination_records(mut self, conditions: &Conditions) -> Result<Vec<Archived>> {
        let (facts, conditions) = (facts(["char", "sc", "end"])?, for_records(conditions.clone())?);
        let scan = Scan::new(Layout::GAMES, &facts, &conditions)?.with_ids();
        let finding = self.read_all(scan, None, HashMap::new(), |records, batch, rows| {
            let [combinations, scores, ends] = [0, 1, 2].map(|column| batch.columns[column]);
            for &row in rows {
                let game = (Reverse(scores[row]), ends[row], batch.ids[row]);
                let best = records.entry(combinations[row]).or_insert(game);
                *best = game.min(*best);
            }
            Ok(())
        });
        let ids = Vec::from_iter(finding.await?.0.into_values().map(|(.., id)| id));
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

fn facts<const N: usize>(names: [&str; N]) -> Result<Vec<Fact>, Refusal> {
    let vocabulary = Vocabulary::of(&GAME);
    names.iter().map(|name| vocabulary.fact(name).cloned()).collect()
}

/// A player who chose the seed may have known the dungeon.
fn with_a_random_seed(conditions: Conditions) -> Result<Conditions, Refusal> {
    let is_unset = Test::Number(Comparison::Equal, Decimal::ZERO);
    Ok(conditions.and(Condition::Test(facts([CHOSEN_SEED.name])?.remove(0), is_unset)))
}

/// The conditions, narrowed to the games that can hold a world record. Those of programs can't.
pub fn for_records(conditions: Conditions) -> Result<Conditions, Refusal> {
    let programs = Test::OneOf(programs::all().into_iter().map(str::to_owned).collect());
    let is_a_program = Condition::Test(facts(["name"])?.remove(0), programs);
    with_a_random_seed(conditions.and(Condition::Not(Box::new(is_a_program))))
}
