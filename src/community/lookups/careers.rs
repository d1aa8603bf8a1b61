//! Wins, win rates and streaks. Rates and streaks count only the games of a whole log, a public
//! server's or one that a moderator imported, because people choose which others to send.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::whose::{Whose, must_have_a_world};
use crate::archive::{self, Coverage};
use crate::community::Community;
use crate::community::boards::leaderboard::Leaderboard;
use crate::error::Result;
use crate::model::{Account, CareerRanking, PAGE_SIZE, PageChoice, Player, PlayerId, ServerId};
use crate::query::{Conditions, Form, Streak};
use crate::scoring::{CHOSEN_SEED, Datum, FROM_LOG, Fact, Game, Played};
use crate::store::{Among, Scanned};
use crate::text;

/// Each player's results, in one server.
#[derive(Default)]
pub(super) struct Careers(HashMap<PlayerId, Career>);

#[derive(Default)]
struct Career {
    name: String,
    /// However they came.
    wins: i64,
    logged: Form,
}

impl Careers {
    fn add(&mut self, game: &Game, run: &Scanned, coverage: &Coverage) {
        let won = game.is_win(run.played.stats);
        let named = || Career { name: run.played.player.to_owned(), ..Career::default() };
        let career = self.0.entry(run.player).or_insert_with(named);
        career.wins += i64::from(won && run.is_ranked);
        let Played { stats, source, ended, .. } = run.played;
        if let Some(source) = source {
            career.logged.count_streaks_within(coverage.whole_stretch(source));
        }
        let is_logged = source.is_some() || stats.or_nothing(FROM_LOG);
        if let Some(ended) = ended.filter(|_| is_logged && !stats.or_nothing(CHOSEN_SEED)) {
            match run.is_ranked {
                true => career.logged.add(ended, won),
                false => career.logged.add_unranked(ended, won),
            }
        }
    }

    pub fn streaks(&self) -> impl Iterator<Item = (Player, Streak)> {
        self.0.iter().flat_map(|(&id, career)| {
            let streaks = career.logged.streaks().into_iter();
            streaks.map(move |streak| (Player { id, name: career.name.clone() }, streak))
        })
    }
}

/// Each player's longest, and those that no game has broken yet. Both are in order.
pub struct Streaks {
    pub longest: Vec<(String, Streak)>,
    pub running: Vec<(String, Streak)>,
    /// Every one, in the same order.
    pub all: Vec<Streak>,
    pub coverage: Coverage,
}

impl Streaks {
    fn of(mut all: Vec<(Player, Streak)>, coverage: Coverage) -> Self {
        all.sort_by_key(|(player, streak)| (streak.order(), player.id));
        let named = |(player, streak): &(Player, Streak)| (player.name.clone(), *streak);
        let running = all.iter().filter(|(_, streak)| streak.running).map(named).collect();
        let mut seen = HashSet::new();
        let longest = all.iter().filter(|(player, _)| seen.insert(player.id)).map(named).collect();
        Self { longest, running, all: all.iter().map(|(_, streak)| *streak).collect(), coverage }
    }
}

#[derive(Debug, Clone)]
pub struct CareerStanding {
    pub rank: i64,
    pub player: Player,
    /// Or places in the top tens.
    pub wins: i64,
    /// Those of a win rate.
    pub games: i64,
    pub streak: Option<Streak>,
}

pub struct CareerPage {
    pub ranking: CareerRanking,
    pub number: i64,
    pub players: i64,
    pub rows: Vec<CareerStanding>,
    pub mine: Option<CareerStanding>,
    pub coverage: Coverage,
}

impl CareerStanding {
    fn of(
        ranking: CareerRanking,
        id: PlayerId,
        Career { name, wins, logged }: Career,
    ) -> Option<Self> {
        let (games, streak) = (logged.games(), logged.longest());
        let wins = match ranking {
            CareerRanking::Wins | CareerRanking::Appearances => wins,
            CareerRanking::Winrate if games < CareerRanking::MIN_GAMES => 0,
            CareerRanking::Winrate => logged.wins(),
            CareerRanking::Streak => streak?.wins,
        };
        (wins > 0).then_some(Self { rank: 0, player: Player { id, name }, wins, games, streak })
    }

    /// Smaller is better. A rate is kept to enough places that only equal ones tie.
    fn key(&self, ranking: CareerRanking) -> i128 {
        let games = if ranking == CareerRanking::Winrate { self.games } else { 1 };
        -(i128::from(self.wins) << 64) / i128::from(games)
    }
}

impl Community {
    pub(super) async fn careers(
        &self,
        server: ServerId,
        game: &Game,
        among: Among<'_>,
        coverage: &Coverage,
        takes: impl Fn(&Scanned) -> bool,
    ) -> Result<Careers> {
        let mut careers = Careers::default();
        let scanning = self.scan(server, game, among, |run| {
            if takes(run) {
                careers.add(game, run, coverage);
            }
        });
        scanning.await?;
        Ok(careers)
    }

    /// As in Sequell, a game that doesn't meet the conditions breaks no streak.
    pub async fn streaks(
        &self,
        server: ServerId,
        game: &Game,
        whose: &Whose,
        conditions: Conditions,
    ) -> Result<Streaks> {
        let (coverage, conditions) =
            (self.coverage(server, game, whose).await?, whose.narrow(game, conditions)?);
        if !whose.is_in_the_archive() {
            let takes = |run: &Scanned| conditions.hold(&run.played);
            let careers = self.careers(server, game, whose.among(), &coverage, takes).await?;
            return Ok(Streaks::of(careers.streaks().collect(), coverage));
        }
        must_have_a_world(game)?;
        let (_turn, conditions) = match whose {
            Whose::World => {
                (Some(self.archive_turn(server).await?), archive::for_records(conditions)?)
            }
            _ => (None, conditions),
        };
        let streaks = self.world(server).await?.streaks(conditions, &coverage).await?.into_iter();
        Ok(Streaks::of(
            streaks.map(|(name, streak)| (Player::imported(&name), streak)).collect(),
            coverage,
        ))
    }

    pub(super) async fn career_page(
        &self,
        server: ServerId,
        board: &Leaderboard,
        ranking: CareerRanking,
        choice: PageChoice,
        viewer: Option<PlayerId>,
    ) -> Result<CareerPage> {
        let coverage = self.coverage(server, &board.game, &Whose::Server).await?;
        let mut all: Vec<_> = if ranking == CareerRanking::Appearances {
            let places = self.appearances(server, board).await?.into_iter();
            let standing =
                |(player, wins)| CareerStanding { rank: 0, player, wins, games: 0, streak: None };
            places.map(standing).collect()
        } else {
            let careers = self
                .careers(server, &board.game, Among::Everyone, &coverage, |run| {
                    board.takes(&run.played, &[])
                })
                .await?;
            careers
                .0
                .into_iter()
                .filter_map(|(id, it)| CareerStanding::of(ranking, id, it))
                .collect()
        };
        all.sort_by_cached_key(|it| (it.key(ranking), text::fold(&it.player.name), it.player.id));
        let mut ahead = 0;
        for equals in all.chunk_by_mut(|one, next| one.key(ranking) == next.key(ranking)) {
            equals.iter_mut().for_each(|standing| standing.rank = ahead + 1);
            ahead += equals.len() as i64;
        }
        let mine = all.iter().position(|standing| Some(standing.player.id) == viewer);
        let number = choice.among(ahead, mine.unwrap_or(0) as i64);
        let rows = all.chunks(PAGE_SIZE as usize).nth(number as usize - 1).unwrap_or_default();
        let mine = mine.map(|index| all[index].clone());
        Ok(CareerPage { ranking, number, players: ahead, rows: rows.to_vec(), mine, coverage })
    }

    /// Hands over some facts of each game of a member or a name, and whether it is ranked.
    pub async fn career<const N: usize>(
        &self,
        server: ServerId,
        game: &Game,
        whose: &Whose,
        conditions: Conditions,
        facts: [&Fact; N],
        mut each: impl FnMut([Option<Datum>; N], bool),
    ) -> Result<()> {
        let conditions = whose.narrow(game, conditions)?;
        if whose.is_in_the_archive() {
            return self
                .world(server)
                .await?
                .each_game(&conditions, facts, |game| each(game, true))
                .await;
        }
        let scanning = self.scan(server, game, whose.among(), |run| {
            if conditions.hold(&run.played) {
                each(facts.map(|fact| fact.of(&run.played)), run.is_ranked);
            }
        });
        scanning.await
    }

    /// For each of a member's linked names, the other sources on which it has games, and how many.
    /// A member with no link has only their name here.
    pub async fn unlinked_games(
        &self,
        server: ServerId,
        member: &Player,
    ) -> Result<Vec<(Account, i64)>> {
        let links = self.store.read(server).await?.account_links_of(member.id).await?;
        let mut names =
            BTreeSet::from_iter(links.iter().map(|link| text::fold(&link.accounts.name)));
        if names.is_empty() {
            names.insert(text::fold(&member.name));
        }
        let mut unlinked = Vec::new();
        for name in names {
            let anyones = self.store.read(server).await?.account_links_named(&name).await?;
            let mut counts = self.archive.games_by_source(&name).await?;
            counts
                .retain(|(account, _)| !anyones.iter().any(|link| link.accounts.includes(account)));
            unlinked.extend(counts);
        }
        Ok(unlinked)
    }
}
