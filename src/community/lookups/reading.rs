//! Reading a query with what only a server and the archive know: today's date, the server's
//! events, and the names that stored games have.

use std::collections::BTreeMap;

use crate::archive;
use crate::community::Community;
use crate::community::events::find::find_round;
use crate::error::{Refusal, Result, refuse};
use crate::model::{Event, ServerId};
use crate::query::{self, HeldNames, Vocabulary, dates, events};
use crate::scoring::{CHOSEN_SEED, Datum, Game, Rows};
use crate::store::Among;
use crate::text::markdown::escape;

impl Community {
    /// `read` gets text that will mean the same whenever it is read again, with nothing at hand.
    pub async fn read_query<T>(
        &self,
        server: ServerId,
        game: &Game,
        typed: &str,
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<T> {
        self.read_query_about(Rows::Games, server, game, typed, read).await
    }

    pub(super) async fn read_query_about<T>(
        &self,
        rows: Rows,
        server: ServerId,
        game: &Game,
        typed: &str,
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<T> {
        let Some(text) = query::tidy(typed).ok().filter(|text| !text.is_empty()) else {
            return Ok(read(typed)?);
        };
        let vocabulary = Vocabulary::of_rows(game, rows);
        let text = dates::settle(&vocabulary, &text, self.now());
        let text = &self.with_events(server, game, &vocabulary, text).await?;
        match read(text) {
            Err(_) if HeldNames::new(game).might_mend(text) => {
                let held = self.held_names(server, game).await?;
                let text = held.spell_out(text);
                Ok(read(&text).map_err(|refusal| held.misspelling(&text).unwrap_or(refusal))?)
            }
            reading => Ok(reading?),
        }
    }

    async fn with_events(
        &self,
        server: ServerId,
        game: &Game,
        vocabulary: &Vocabulary,
        text: String,
    ) -> Result<String> {
        // A server's own game may have a figure of that name.
        if vocabulary.find(events::FIELD).is_some() {
            return Ok(text);
        }
        let mut conditions = BTreeMap::new();
        for name in events::named_in(&text) {
            let mut db = self.store.read(server).await?;
            let event = match find_round(&mut db, &name, self.now()).await {
                Ok(event) => event,
                Err(_) => find_round(&mut db, &name.replace('_', " "), self.now()).await?,
            };
            let title = escape(&event.rules.name);
            if *event.game != *game {
                return refuse(format!("{title} is for {}, not {}.", event.game.title, game.title));
            }
            if !event.has_opened(self.now()) {
                return refuse(format!("{title} hasn't opened yet."));
            }
            conditions.insert(name, conditions_of(&event, vocabulary));
        }
        Ok(events::spell_out(&text, &conditions))
    }

    /// Those of the server's runs, and of the archive.
    pub async fn held_names(&self, server: ServerId, game: &Game) -> Result<HeldNames> {
        let mut held = HeldNames::new(game);
        let facts = held.facts();
        if facts.is_empty() {
            return Ok(held);
        }
        if *game == **archive::game()
            && let Some(mut searcher) = self.archive.searcher(server).await?
        {
            for fact in &facts {
                searcher.each_text(fact, Rows::Games, |name| held.add(fact, name)).await?;
            }
        }
        let is_wanted = |figure: &str| facts.iter().any(|fact| fact.reads(figure));
        let scanning = self.store.scan_figures(server, game, Among::Everyone, is_wanted, |run| {
            for fact in facts.iter().filter(|_| run.is_ranked) {
                if let Some(Datum::Text(name)) = fact.of(&run.played) {
                    held.add(fact, name);
                }
            }
        });
        scanning.await?;
        Ok(held)
    }
}

/// An event's window and rules, as far as conditions can say them.
fn conditions_of(Event { game, rules, .. }: &Event, vocabulary: &Vocabulary) -> String {
    let ([from, to], date) =
        ([rules.starts_at, rules.ends_at].map(dates::spell), vocabulary.rows.date());
    let mut terms = vec![format!("{date}>={from} {date}<{to}")];
    // A typed run has no start.
    if vocabulary.find("start").is_some_and(|start| start.sort.is_date()) {
        terms.push(format!("(start>={from}|start=)"));
    }
    for (name, value) in &rules.filters {
        terms.push(format!("{name}={}", value.replace(' ', "_")));
    }
    if let Some((fewest, (figure, _))) = rules.minimum.zip(game.threshold) {
        terms.push(format!("{}>={fewest}", figure.name));
    }
    if vocabulary.find(CHOSEN_SEED.name).is_some() {
        terms.push(format!("{}{}", if rules.seed.is_some() { "" } else { "!" }, CHOSEN_SEED.name));
    }
    if !rules.criteria.text.is_empty() {
        terms.push(format!("({})", rules.criteria.text));
    }
    terms.join(" ")
}
