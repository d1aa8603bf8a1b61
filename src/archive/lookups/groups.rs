//! Totals and groups.

use rust_decimal::Decimal;
use sqlx::Row;
use sqlx::any::AnyRow;

use super::Searcher;
use super::fields::Column;
use super::filter::Filter;
use super::plan::Need;
use crate::archive::game::ArchivedGame;
use crate::archive::ingest::counts;
use crate::error::Result;
use crate::query::{Aggregate, Answer, Function, Group, Grouping, Measure, Totals, Window};
use crate::scoring::Datum;

impl Searcher {
    pub(super) async fn count(&mut self, filter: &Filter) -> Result<i64> {
        if filter.0.is_empty() {
            return Ok(self.planner.games);
        }
        let sql = self.sums(filter, None, None, &[]).await?;
        Ok(self.connection.rows(&sql, &self.values).await?[0].try_get("n")?)
    }

    pub(super) async fn totals(
        &mut self,
        filter: &Filter,
        share: Option<&Filter>,
        values: &[Aggregate],
    ) -> Result<Answer<ArchivedGame>> {
        let sql = self.sums(filter, share, None, values).await?;
        Ok(Answer::Totals(read(&self.connection.rows(&sql, &self.values).await?[0], values)?))
    }

    pub(super) async fn groups(
        &mut self,
        filter: &Filter,
        share: Option<&Filter>,
        Grouping { by, values, order, having }: &Grouping,
        window: Window,
    ) -> Result<Answer<ArchivedGame>> {
        let (rank, by) = (self.rank(by, "sums.k").await?, Column::of(by)?);
        let sums = self.sums(filter, share, Some(by), values).await?;
        let mut kept = "1 = 1".to_owned();
        for &(measure, comparison, bound) in having {
            let (measure, bound) = (measured(measure, values), self.values.number(bound));
            kept += &format!(" AND {measure} {comparison} {bound}");
        }
        let order = order.iter().chain([&(Measure::Key, false)]).map(|&(measure, descending)| {
            let direction = if descending { "DESC NULLS LAST" } else { "ASC NULLS FIRST" };
            format!("{} {direction}", measured(measure, values))
        });
        let order = Vec::from_iter(order).join(", ");
        let (most, skip) = (self.values.number(window.most), self.values.number(window.skip));
        // The join keeps the totals when no group is listed.
        let sql = format!(
            "WITH sums AS MATERIALIZED ({sums})
             SELECT {} AS shown, whole.*, listed.* FROM (
                SELECT CAST(COALESCE(SUM(n), 0) AS BIGINT) AS all_games,
                    COUNT(*) FILTER (WHERE {kept}) AS all_groups FROM sums) whole
             LEFT JOIN (
                SELECT sums.*, {} AS sorted FROM sums WHERE {kept}
                ORDER BY {order} LIMIT {most} OFFSET {skip}) listed ON 1 = 1
             ORDER BY {order}",
            by.shown("listed.k"),
            rank.unwrap_or_else(|| by.sorted("sums.k")),
        );
        let (mut count, mut groups, mut listed) = (0, 0, Vec::new());
        let list = |row: AnyRow| {
            (count, groups) = (row.try_get("all_games")?, row.try_get("all_groups")?);
            if row.try_get::<Option<i64>, _>("n")?.is_some() {
                listed.push(Group { key: by.read(&row, 0)?, totals: read(&row, values)? });
            }
            Ok(())
        };
        self.connection.each(&sql, &self.values, list).await?;
        Ok(Answer::Groups { count, groups, listed })
    }

    /// SQL for each group's key `k`, its games `n`, its matches `m`, and its values.
    async fn sums(
        &mut self,
        filter: &Filter,
        share: Option<&Filter>,
        by: Option<Column>,
        values: &[Aggregate],
    ) -> Result<String> {
        if let Some(sql) = from_counts(filter, share, by).filter(|_| values.is_empty()) {
            return Ok(sql);
        }
        let (mut columns, mut sums) = (Vec::from_iter(by), String::new());
        for (index, Aggregate { function, fact }) in values.iter().enumerate() {
            let column = Column::of(fact)?;
            let value = column.sql();
            let total = match function {
                Function::Avg | Function::Sum => format!("SUM({value})"),
                Function::Min => format!("MIN({value})"),
                Function::Max => format!("MAX({value})"),
                Function::Cdist => format!("COUNT(DISTINCT {value})"),
            };
            let counted = if column.is_nullable() { &value } else { "*" };
            sums += &format!(", CAST({total} AS BIGINT) AS v{index}, COUNT({counted}) AS n{index}");
            columns.push(column);
        }
        // Wins have an index of their own, so counting them apart is nearly free.
        let apart = share.filter(|share| share.takes_only_wins() && self.connection.is_sqlite());
        let mut parts = Vec::new();
        let mut need = Need::reading(&columns);
        let matches = match share.filter(|_| apart.is_none()) {
            Some(share) => {
                need.columns.extend(share.columns());
                format!("COUNT(*) FILTER (WHERE {})", share.sql())
            }
            None => "0".to_owned(),
        };
        parts.push((self.games(filter, need).await?, format!("COUNT(*) AS n, {matches} AS m")));
        if let Some(share) = apart {
            let games = self.games(&filter.and(share), Need::reading(&columns)).await?;
            parts.push((games, "0 AS n, COUNT(*) AS m".to_owned()));
        }

        let selects = parts.into_iter().map(|(games, counts)| {
            let Some(by) = by else { return format!("SELECT {counts}{sums} FROM {}", games.sql) };
            // Counting in the index's own order, and adding up afterwards, spares a large sort.
            let before = games.order.iter().position(|column| *column == by.name);
            let before = &games.order[..before.filter(|_| values.is_empty()).unwrap_or(0)];
            let before =
                if before.iter().all(|it| COARSE_COLUMNS.contains(it)) { before } else { &[] };
            let before: String = before.iter().map(|column| format!("{column}, ")).collect();
            format!(
                "SELECT {} AS k, {counts}{sums} FROM {} GROUP BY {before}k",
                by.sql(),
                games.sql
            )
        });
        let selects = Vec::from_iter(selects).join(" UNION ALL ");
        let counts = "CAST(SUM(n) AS BIGINT) AS n, CAST(SUM(m) AS BIGINT) AS m";
        Ok(match by {
            _ if !values.is_empty() || !self.connection.is_sqlite() => selects,
            Some(_) => format!("SELECT k, {counts} FROM ({selects}) GROUP BY k"),
            None => format!("SELECT {counts} FROM ({selects})"),
        })
    }
}

/// The same sums without values, if the stored counts have every column that they need.
fn from_counts(filter: &Filter, share: Option<&Filter>, by: Option<Column>) -> Option<String> {
    let tested = filter.columns().chain(share.into_iter().flat_map(Filter::columns));
    let table = counts::table_with(&Vec::from_iter(tested.chain(by.map(|by| by.name))))?;
    let total = |test: &str| format!("CAST(COALESCE(SUM(weight) {test}, 0) AS BIGINT)");
    let matches = share.map(|share| total(&format!("FILTER (WHERE {})", share.sql())));
    let (games, matches) = (total(""), matches.unwrap_or("0".to_owned()));
    let sums = format!("{games} AS n, {matches} AS m FROM {table} WHERE {}", filter.sql());
    Some(match by {
        Some(by) => format!("SELECT {} AS k, {sums} GROUP BY k", by.sql()),
        None => format!("SELECT {sums}"),
    })
}

/// The indexed columns that have few values.
const COARSE_COLUMNS: [&str; 3] = ["series", "god", "species"];

fn measured(measure: Measure, values: &[Aggregate]) -> String {
    match measure {
        Measure::Key => "sorted".to_owned(),
        Measure::Games => "n".to_owned(),
        Measure::Matching => "m".to_owned(),
        Measure::Share => "CAST(m AS DOUBLE PRECISION) / n".to_owned(),
        Measure::Value(index) if values[index].function == Function::Avg => {
            format!("CAST(v{index} AS DOUBLE PRECISION) / NULLIF(n{index}, 0)")
        }
        Measure::Value(index) => format!("v{index}"),
    }
}

fn read(row: &AnyRow, values: &[Aggregate]) -> sqlx::Result<Totals> {
    let mut totals =
        Totals { count: row.try_get("n")?, matching: row.try_get("m")?, values: vec![] };
    for (index, aggregate) in values.iter().enumerate() {
        let total: Option<i64> = row.try_get(format!("v{index}").as_str())?;
        let among: i64 = match aggregate.function {
            Function::Avg => row.try_get(format!("n{index}").as_str())?,
            _ => 1,
        };
        totals.values.push(total.map(|it| Datum::Number(Decimal::from(it) / Decimal::from(among))));
    }
    Ok(totals)
}
