//! A DCSS career, added up a game at a time.

use std::collections::{BTreeMap, BTreeSet};

use rust_decimal::prelude::ToPrimitive;

use crate::archive::Coverage;
use crate::chart::Cell;
use crate::commands::Call;
use crate::community::Whose;
use crate::error::Result;
use crate::games::dcss::GAME;
use crate::query::{Conditions, Form, Vocabulary};
use crate::scoring::{CHOSEN_SEED, Datum};
use crate::time::Moment;

/// In the order in which [`Career::add`] takes them.
const FACTS: [&str; 12] = [
    "ktyp",
    "src",
    "crace",
    "cls",
    "god",
    "killer",
    "ckiller",
    "end",
    "sc",
    "turn",
    "dur",
    CHOSEN_SEED.name,
];

/// A figure, and the species and background that made it.
pub type Best = Option<(i64, Character)>;
pub type Character = (Option<String>, Option<String>);

#[derive(Default)]
pub struct Career {
    pub games: i64,
    pub wins: i64,
    pub seconds: i64,
    pub online: Form,
    pub score: Best,
    pub fewest_turns: Best,
    pub fastest: Best,
    pub killers: BTreeMap<String, i64>,
    pub characters: BTreeMap<Character, Cell>,
    pub gods_won: BTreeSet<String>,
}

impl Career {
    pub async fn read(
        call: &Call,
        whose: &Whose,
        conditions: &Conditions,
    ) -> Result<(Self, Coverage)> {
        let (vocabulary, server, mut career) =
            (Vocabulary::of(&GAME), call.server_or_none(), Self::default());
        let facts = FACTS.map(|name| vocabulary.find(name).expect("a fact of DCSS"));
        let coverage = call.community().coverage(server, &GAME, whose).await?;
        let add = |game, is_ranked| career.add(game, is_ranked, &coverage);
        call.community().career(server, &GAME, whose, conditions.clone(), facts, add).await?;
        Ok((career, coverage))
    }

    fn add(&mut self, facts: [Option<Datum>; FACTS.len()], is_ranked: bool, coverage: &Coverage) {
        let [ending, source, species, background, god, killer, kind, end, score, turns, time, seed] =
            facts;
        let text = |fact| if let Some(Datum::Text(text)) = fact { Some(text) } else { None };
        let whole = |fact: Option<Datum>| fact?.number()?.to_i64();
        let won = text(ending).is_some_and(|ending| ending == "winning");
        let (character, time) = ((text(species), text(background)), whole(time));

        if let Some(Datum::Text(source)) = &source {
            self.online.count_streaks_within(coverage.whole_stretch(source));
        }
        let online = source.and(whole(end)).filter(|_| whole(seed) != Some(1));
        match (online.map(Moment::from_unix), is_ranked) {
            (Some(ended), true) => self.online.add(ended, won),
            (Some(ended), false) => self.online.add_unranked(ended, won),
            (None, _) => {}
        }
        if !is_ranked {
            return;
        }
        self.games += 1;
        self.seconds += time.unwrap_or(0);
        let offer = |best: &mut Best, figure: Option<i64>, is_better: fn(&i64, &i64) -> bool| {
            if let Some(figure) = figure
                && best.as_ref().is_none_or(|(best, _)| is_better(&figure, best))
            {
                *best = Some((figure, character.clone()));
            }
        };
        offer(&mut self.score, whole(score), i64::gt);
        if won {
            self.wins += 1;
            offer(&mut self.fewest_turns, whole(turns), i64::lt);
            offer(&mut self.fastest, time, i64::lt);
            self.gods_won.extend(text(god));
        }
        if let Some(kind) = killer.and(text(kind)) {
            *self.killers.entry(kind).or_default() += 1;
        }
        let cell = self.characters.entry(character).or_default();
        cell.games += 1;
        cell.wins += i64::from(won);
    }

    pub fn has_won(&self, test: impl Fn(&Character) -> bool) -> bool {
        self.characters.iter().any(|(character, cell)| cell.wins > 0 && test(character))
    }
}
