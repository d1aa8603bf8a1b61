//! Reading many runs quickly, a batch at a time, for conditions to be tested on.

use sqlx::Row;

use super::Store;
use super::columns::corrupt;
use crate::db::Bound;
use crate::error::Result;
use crate::model::{Board, PlayerId, RunNumber, ServerId};
use crate::scoring::{Answers, Game, Played};
use crate::time::Moment;

/// Few enough that reading them doesn't keep a thread from other commands.
const BATCH: usize = 500;
/// One text crosses from the database far faster than its rows. No stored text has these in it:
/// names are tidied, and JSON escapes them.
const NEXT_FIELD: char = '\u{1f}';
const NEXT_RUN: char = '\u{1e}';

#[derive(Debug, Clone, Copy)]
pub enum Among<'a> {
    Everyone,
    Player(PlayerId),
    Board(&'a Board),
}

/// A run of a player who isn't banned.
pub struct Scanned<'a> {
    pub number: RunNumber,
    pub player: PlayerId,
    /// Whose row it competes for: on a board of teams, the team's.
    pub side: PlayerId,
    /// Its key on the board, if a board is read.
    pub key: i64,
    /// False for an online game that its player withdrew or unlinked, which still breaks a streak.
    pub is_ranked: bool,
    pub played: Played<'a>,
}

/// The player, key and number of the last run that was read.
type Cursor = (i64, i64, i64);
const START: Cursor = (i64::MIN, 0, 0);

impl Store {
    /// On the connections of look-ups, and within their time.
    pub async fn scan(
        &self,
        server: ServerId,
        runs: (&Game, Among<'_>),
        each: impl FnMut(&Scanned),
    ) -> Result<()> {
        self.scan_figures(server, runs, |_| true, each).await
    }

    /// The same, with only the wanted figures in each run's answers.
    pub async fn scan_figures(
        &self,
        server: ServerId,
        (game, among): (&Game, Among<'_>),
        is_wanted: impl Fn(&str) -> bool,
        mut each: impl FnMut(&Scanned),
    ) -> Result<()> {
        let mut timed = self.database.lookups.begin(server).await?;
        let mut fetch = async |cursor: Option<Cursor>| -> Result<Option<String>> {
            let Some(after) = cursor else { return Ok(None) };
            let (sql, values) = batch(server, game, among, after);
            Ok(Some(timed.rows(&sql, &values).await?[0].try_get(0)?))
        };
        let mut next = fetch(Some(START)).await?;
        while let Some(text) = next {
            let lines = text.split_terminator(NEXT_RUN).map(Line::split);
            let lines = lines.collect::<Result<Vec<_>>>()?;
            let last = lines.iter().map(|line| line.place).max().filter(|_| lines.len() == BATCH);
            // The database finds the next batch while this one is read.
            let reading =
                async { lines.iter().try_for_each(|line| line.read(game, &is_wanted, &mut each)) };
            (next, ()) = tokio::try_join!(biased; fetch(last), reading)?;
        }
        Ok(())
    }
}

fn batch(server: ServerId, game: &Game, among: Among, after: Cursor) -> (String, Bound) {
    let mut values = Bound::default();
    let (server, then) = (values.number(server), format!(" || '{NEXT_FIELD}' || "));
    // One player's name is then looked up once, and not for each run.
    let only = if let Among::Player(player) = among { Some(values.number(player)) } else { None };
    let player = only.as_deref().unwrap_or("r.player_id");
    let run = [
        "r.number",
        "r.player_id",
        "r.status",
        "r.score",
        "COALESCE(CAST(r.started_at AS TEXT), '')",
        "COALESCE(CAST(r.played_at AS TEXT), '')",
        "COALESCE(r.account, '')",
        &format!(
            "(SELECT p.banned{then}p.name FROM players p
              WHERE p.server_id = {server} AND p.player_id = {player})"
        ),
        "r.answers",
    ]
    .join(&then);
    let lines = if let Among::Board(Board { name, filters }) = among {
        let wanted: String = (filters.iter())
            .map(|(slot, value)| format!(" AND filter_{slot} = {}", values.text(value)))
            .collect();
        let after = [after.0, after.1, after.2].map(|part| values.number(part)).join(", ");
        format!(
            "SELECT e.sort_key{then}e.player_id{then}(SELECT {run} FROM runs r
                WHERE r.server_id = {server} AND r.number = e.run) AS line
             FROM entries e WHERE server_id = {server} AND board = {} {wanted}
                AND (player_id, sort_key, run) > ({after}) ORDER BY player_id, sort_key, run",
            values.text(&name.0)
        )
    } else {
        let whose = only.map(|player| format!("AND player_id = {player}")).unwrap_or_default();
        format!(
            "SELECT ''{then}''{then}{run} AS line FROM runs r
             WHERE server_id = {server} {whose} AND game = {} AND number > {}
                AND (status = 'approved' OR (status = 'withdrawn' AND account IS NOT NULL)
                    OR (status = 'unlinked' AND linked_at IS NOT NULL))
             ORDER BY number",
            values.text(&game.key),
            values.number(after.2)
        )
    };
    let sql = format!(
        "SELECT COALESCE(string_agg(line, '{NEXT_RUN}'), '') FROM ({lines} LIMIT {BATCH}) b"
    );
    (sql, values)
}

/// One run of a batch.
struct Line<'a> {
    place: Cursor,
    is_on_a_board: bool,
    /// Those after its number.
    fields: [&'a str; 9],
}

fn whole(digits: &str) -> Result<i64> {
    digits.parse().map_err(|cause| corrupt("run", cause))
}

impl<'a> Line<'a> {
    fn split(line: &'a str) -> Result<Self> {
        let fields = <[&str; 12]>::try_from(Vec::from_iter(line.split(NEXT_FIELD)));
        let Ok([key, side, number, fields @ ..]) = fields else {
            return Err(corrupt("run", "it has a control character"));
        };
        let is_on_a_board = !key.is_empty();
        let (side, key) = if is_on_a_board { (whole(side)?, whole(key)?) } else { (0, 0) };
        Ok(Self { place: (side, key, whole(number)?), is_on_a_board, fields })
    }

    /// Passes over a banned player's.
    fn read(
        &self,
        game: &Game,
        is_wanted: &impl Fn(&str) -> bool,
        each: &mut impl FnMut(&Scanned),
    ) -> Result<()> {
        let [player, status, score, started, ended, account, banned, name, answers] = self.fields;
        if banned != "0" {
            return Ok(());
        }
        let moment = |digits: &str| digits.parse().ok().map(Moment::from_unix);
        let answers =
            Answers::read_some(answers, is_wanted).map_err(|it| corrupt("answers", it))?;
        let played = Played {
            answers: &answers,
            score: game.by_score().figure(-whole(score)?),
            player: name,
            source: account.split_once('/').map(|(source, _)| source),
            started: moment(started),
            ended: moment(ended),
        };
        let ((side, key, number), player) = (self.place, PlayerId::from(whole(player)?));
        let side = if self.is_on_a_board { side.into() } else { player };
        let (number, is_ranked) = (RunNumber::new(number), status == "approved");
        each(&Scanned { number, player, side, key, is_ranked, played });
        Ok(())
    }
}
