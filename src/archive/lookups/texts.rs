//! The texts that the archive knows, for completing a name and for mending one.

use sqlx::Row;

use super::Searcher;
use crate::archive::Archive;
use crate::archive::columns::fields::{Field, define};
use crate::archive::tables::Layout;
use crate::db::BindValues;
use crate::error::Result;
use crate::query::ARTICLES;
use crate::scoring::{Datum, Fact, Rows, Sort};
use crate::text;

/// The fact as the archive makes it, and the columns of texts that it is made of.
fn sources(fact: &Fact, rows: Rows) -> Option<(Fact, Vec<Field>)> {
    let defined = define(fact, Layout::of(rows)).ok()?;
    let texts = defined.parts().into_iter().filter(|part| !part.sort.is_number());
    let fields = texts.filter_map(Field::of).collect();
    Some((defined, fields))
}

/// What a fact is for a row that has only this text.
fn value(defined: &Fact, field: Field, text: &str) -> Option<String> {
    let stored =
        |part: &Fact| (Field::of(part) == Some(field)).then(|| Datum::Text(text.to_owned()));
    defined.evaluate(&stored)?.text().map(str::to_owned)
}

impl Searcher {
    /// A name as it is logged, if any game or milestone has it.
    pub async fn spelling(&mut self, name: &str) -> Result<Option<String>> {
        let mut values = BindValues::default();
        let name = values.text(&text::fold(name));
        let sql =
            format!("SELECT MIN(text) FROM terms WHERE kind = 'spelling' AND folded = {name}");
        Ok(self.connection.rows(&sql, &values).await?[0].try_get(0)?)
    }

    /// Hands over the values that a text has, as far as one column tells them.
    pub async fn each_text(
        &mut self,
        fact: &Fact,
        rows: Rows,
        mut each: impl FnMut(String),
    ) -> Result<()> {
        let Some((defined, fields)) = sources(fact, rows) else { return Ok(()) };
        for field in fields {
            let mut values = BindValues::default();
            let sql = format!("SELECT text FROM terms WHERE kind = {}", values.text(field.column));
            let add = |row: sqlx::any::AnyRow| {
                value(&defined, field, &row.try_get::<String, _>(0)?)
                    .into_iter()
                    .for_each(&mut each);
                Ok(())
            };
            self.connection.each(&sql, &values, add).await?;
        }
        Ok(())
    }
}

impl Archive {
    /// Up to `most` values of a text that begin so, with or without an article. It reads only an
    /// index, so it takes no turn.
    pub async fn texts_beginning(
        &self,
        fact: &Fact,
        begun: &str,
        most: i64,
    ) -> Result<Vec<String>> {
        let Some((readers, (defined, fields))) =
            self.database.readers().await?.zip(sources(fact, Rows::Games))
        else {
            return Ok(Vec::new());
        };
        // An underscore is a space in any text but a player's name.
        let begun = if fact.is_called("name") { begun.to_owned() } else { begun.replace('_', " ") };
        let articles = if matches!(fact.sort, Sort::Monster) { &ARTICLES[..] } else { &[] };
        let mut found = Vec::new();
        for field in fields {
            for start in articles.iter().chain(&[""]).map(|article| format!("{article}{begun}")) {
                let query = sqlx::query_scalar::<_, String>(
                    "SELECT text FROM terms WHERE kind = $1 AND folded >= $2 AND folded < $3
                     ORDER BY folded LIMIT $4",
                );
                let query =
                    query.bind(field.column).bind(&start).bind(format!("{start}{}", char::MAX));
                let texts = query.bind(most).fetch_all(readers).await?;
                found.extend(texts.iter().filter_map(|text| value(&defined, field, text)));
            }
        }
        Ok(found)
    }
}
