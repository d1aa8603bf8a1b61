//! Which index SQLite reads. Left to itself, it takes one that saves a sort even if that means
//! fetching millions of games one by one, which is ten times slower than reading them all.

use sqlx::Row;

use super::fields::Column;
use super::filter::{Filter, Seek};
use crate::db::{BindValues, TimeLimited};
use crate::error::Result;

/// Fetching a game that an index points to costs as much as reading this many in order.
const COST_OF_A_FETCH: i64 = 10;

struct Index {
    name: &'static str,
    columns: &'static [&'static str],
}

const BY_NAME: Index =
    Index { name: "games_by_name", columns: &["name", "ended", "seconds", "source"] };
const WINS: Index = Index {
    name: "wins",
    columns: &["name", "ended", "combination", "score", "turns", "seconds", "runes", "ending"],
};
const BY_KILLER: Index = Index { name: "games_by_killer", columns: &["killer", "ended"] };
/// As the migration and `indexes.rs` make them, smallest first.
const INDEXES: [&Index; 8] = [
    &WINS,
    &Index { name: "games_by_killer_group", columns: &["killer_group"] },
    &Index { name: "games_by_end", columns: &["ended"] },
    &Index { name: "games_by_god", columns: &["god", "species", "level"] },
    &Index { name: "games_by_series", columns: &["series", "name", "ending"] },
    &Index { name: "games_by_combination", columns: &["combination", "score"] },
    &BY_KILLER,
    &BY_NAME,
];

/// Whether the index of wins alone can tell which games match, and their order by a column.
pub fn wins_cover(filter: &Filter, order: Column) -> bool {
    let mut columns = filter.columns().chain([order.name]);
    filter.takes_only_wins() && columns.all(|column| WINS.columns.contains(&column))
}

/// What a statement wants of the games, besides testing them.
pub struct Need {
    /// The first is what they are grouped by, if they are.
    pub columns: Vec<&'static str>,
    /// The column by which only the first few are wanted, and how many match.
    pub ordered: Option<(&'static str, i64)>,
}

impl Need {
    pub fn reading(columns: &[Column]) -> Self {
        Self { columns: columns.iter().map(|column| column.name).collect(), ordered: None }
    }
}

pub struct Games {
    /// What follows `FROM`, with its `WHERE`.
    pub sql: String,
    /// The columns in whose order they come.
    pub order: &'static [&'static str],
}

pub struct Planner {
    pub games: i64,
    /// A large load goes without some. None on PostgreSQL, which plans well by itself.
    indexes: Option<Vec<&'static Index>>,
}

impl Planner {
    pub async fn new(connection: &mut TimeLimited) -> Result<Self> {
        let names = match connection.is_sqlite() {
            true => "(SELECT string_agg(name, ' ') FROM sqlite_schema)",
            false => "CAST(NULL AS TEXT)",
        };
        let rows = connection
            .rows(&format!("SELECT games, {names} FROM head"), &BindValues::default())
            .await?;
        let indexes = rows[0].try_get::<Option<&str>, _>(1)?.map(|names| {
            INDEXES
                .into_iter()
                .filter(|index| names.split(' ').any(|it| it == index.name))
                .collect()
        });
        Ok(Self { games: rows[0].try_get(0)?, indexes })
    }

    pub fn has(&self, name: &str) -> bool {
        self.indexes.iter().flatten().any(|index| index.name == name)
    }

    /// Whether so many games match that one is soon met among all of them.
    pub fn is_common(&self, matches: i64) -> bool {
        matches >= self.games / 200
    }

    pub async fn games(
        &self,
        filter: &Filter,
        need: Need,
        connection: &mut TimeLimited,
        values: &BindValues,
    ) -> Result<Games> {
        let (hint, order) = match &self.indexes {
            None => (String::new(), &[][..]),
            Some(indexes) => match self.choose(indexes, filter, &need, connection, values).await? {
                Some(index) => (format!("INDEXED BY {}", index.name), index.columns),
                None => ("NOT INDEXED".to_owned(), &[][..]),
            },
        };
        Ok(Games { sql: format!("games {hint} WHERE {}", filter.sql()), order })
    }

    async fn choose(
        &self,
        indexes: &[&'static Index],
        filter: &Filter,
        need: &Need,
        connection: &mut TimeLimited,
        values: &BindValues,
    ) -> Result<Option<&'static Index>> {
        if filter.seek("name") == Some(Seek::One) {
            return Ok(Some(if filter.takes_only_wins() { &WINS } else { &BY_NAME }));
        }
        let narrows = |index: &Index| match index.name == WINS.name {
            true => filter.takes_only_wins(),
            false => filter.seek(index.columns[0]).is_some(),
        };
        let covers = |index: &Index| {
            filter.within(index.columns).0.len() == filter.0.len()
                && need.columns.iter().all(|column| index.columns.contains(column))
        };
        let orders = |index: &Index| {
            let Some((column, matches)) = need.ordered else { return false };
            let fixed = index.columns.iter().take_while(|it| filter.seek(it) == Some(Seek::One));
            let fixed = fixed.count();
            index.columns.get(fixed) == Some(&column) && (fixed > 0 || self.is_common(matches))
        };
        // These two leave some games out.
        let is_whole = |index: &Index| ![WINS.name, BY_KILLER.name].contains(&index.name);
        let usable: Vec<&Index> =
            indexes.iter().copied().filter(|index| narrows(index) || is_whole(index)).collect();
        let first =
            |test: &dyn Fn(&Index) -> bool| usable.iter().copied().find(|index| test(index));
        if let Some(index) = first(&|index| narrows(index) && covers(index)).or(first(&orders)) {
            return Ok(Some(index));
        }
        let groups = |index: &Index| need.columns.first() == index.columns.first();
        let whole = first(&|index| covers(index) && groups(index)).or(first(&covers));

        let (mut fewest, mut best) = (self.games / COST_OF_A_FETCH, whole);
        for index in usable.clone() {
            if !narrows(index) {
                continue;
            }
            let sql = format!(
                "SELECT COUNT(*) FROM (SELECT 1 FROM games INDEXED BY {} WHERE {} LIMIT {fewest})",
                index.name,
                filter.within(index.columns).sql()
            );
            let fetches: i64 = connection.rows(&sql, values).await?[0].try_get(0)?;
            if fetches < fewest {
                (fewest, best) = (fetches, Some(index));
            }
        }
        Ok(best)
    }
}
