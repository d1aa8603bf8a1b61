//! The commands as members use them, on a clock that the test sets.
//!
//! Each test gets a new database: PostgreSQL if `TEST_DATABASE_URL` is set, and otherwise SQLite.

mod accounts;
mod boards;
mod careers;
mod events;
mod feed;
mod files;
mod floor_plans;
mod floor_records;
mod floor_sheets;
mod floor_xp;
mod game_files;
mod identity;
mod leagues;
mod lookups;
mod menus;
mod moderating;
mod morgues;
mod neighbours;
mod online;
mod own_files;
mod own_games;
mod own_rescoring;
mod own_sheets;
mod pace;
mod permissions;
mod picker;
mod planning;
mod presets;
mod privacy;
mod ranking;
mod searching;
mod sequell;
mod strengths;
mod taps;
mod team_ranking;
mod teams;
mod transfer;
mod trust;
mod vouching;
mod winners;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use futures_util::future::BoxFuture;
use tempfile::TempDir;

use super::{Bot, ChannelAccess, Input, Outcome, Reply, Request};
use crate::archive::Archive;
use crate::cli::line;
use crate::cli::taps::{pick, press};
use crate::community::{Community, Member};
use crate::model::{ChannelId, Due, Id, PostId, RoleId, ServerId, ShardRange, Shards};
use crate::runtime::Clock;
use crate::runtime::fetch::Fetcher;
use crate::runtime::following::Following;
use crate::store::Store;
use crate::text::date;
use crate::text::markdown::plain;
use crate::time::Moment;
use crate::{commands, games};

const EVERY_SERVER: Shards = Shards::Discord(ShardRange { first: 0, last: 0, total: 1 });
const HOME: ServerId = Id::new(1_000);
const ABROAD: ServerId = Id::new(2_000);
/// The channel in which the bot may not embed links.
const BARE_CHANNEL: ChannelId = Id::new(666);
/// The role that members named `Helper…` have.
const HELPERS: RoleId = Id::new(77);

struct Access;

impl ChannelAccess for Access {
    fn missing(&self, channel: ChannelId) -> BoxFuture<'_, anyhow::Result<Vec<&'static str>>> {
        Box::pin(
            async move { Ok(Vec::from_iter((channel == BARE_CHANNEL).then_some("Embed Links"))) },
        )
    }
}

/// One server. `Admin` has Manage Server, and names that begin with `Mod` have Timeout Members.
#[derive(Clone)]
struct Club {
    bot: Arc<Bot>,
    server: Option<ServerId>,
    time: Arc<AtomicI64>,
    folder: Arc<TempDir>,
}

impl Club {
    async fn open() -> Self {
        let club = Self::in_folder(Arc::new(tempfile::tempdir().unwrap())).await;
        club.set_time("2026-12-25 12:00");
        club
    }

    /// A new bot on the same data, at the same time.
    async fn restarted(self) -> Self {
        self.bot.community.store.close().await;
        let club = Self::in_folder(self.folder.clone()).await;
        club.time.store(self.time.load(Relaxed), Relaxed);
        club
    }

    async fn in_folder(folder: Arc<TempDir>) -> Self {
        let url = match std::env::var("TEST_DATABASE_URL") {
            Ok(url) => {
                let mut url = reqwest::Url::parse(&url).unwrap();
                url.set_path(&format!(
                    "club_{}",
                    crate::text::digest(folder.path().to_str().unwrap())
                ));
                url.to_string()
            }
            Err(_) => format!("sqlite://{}", folder.path().join("club.db").display()),
        };
        let time = Arc::new(AtomicI64::new(0));
        let shared = Arc::clone(&time);
        let clock = Clock::new(move || Moment::from_unix(shared.load(Relaxed)));
        let store = Store::open(&url, games::catalogues()).await.unwrap();
        let archive =
            Archive::new(&archive_url(&url), &folder.path().join("columns"), Following::default())
                .unwrap();
        let bot = Arc::new(commands::bot(Community::new(store, archive, clock), Fetcher::new(&[])));
        Self { bot, server: Some(HOME), time, folder }
    }

    /// Another server of the same bot, or a direct message.
    fn elsewhere(&self, server: Option<ServerId>) -> Self {
        Self { server, ..self.clone() }
    }

    fn set_time(&self, moment: &str) {
        self.time.store(date::read(moment, None).unwrap().moment.unix(), Relaxed);
    }

    /// Saves a file, and returns its path in quotes.
    fn file(&self, content: impl AsRef<[u8]>) -> String {
        let path = self.folder.path().join(crate::text::digest(&content).to_string());
        std::fs::write(&path, content).unwrap();
        format!("\"{}\"", path.display())
    }

    fn request(&self, who: &str, input: Input) -> Request {
        static LAST_ID: AtomicI64 = AtomicI64::new(0);
        Request {
            id: Id::new(LAST_ID.fetch_add(1, Relaxed)),
            sent_at: self.bot.community.now(),
            server: self.server,
            channel: Id::new(10),
            member: Member {
                player: line::player(who),
                roles: Vec::from_iter(who.starts_with("Helper").then_some(HELPERS)),
                times_out: who.starts_with("Mod"),
                manages_server: who == "Admin",
            },
            input,
            asker: None,
            upload_limit: 10_000_000,
            access: Arc::new(Access),
        }
    }

    fn typed(&self, who: &str, line: &str) -> Request {
        self.request(who, line::parse(&self.bot.commands, line).unwrap())
    }

    async fn typed_with_own_games(&self, who: &str, line: &str) -> Request {
        if let Ok(input) = line::parse(&self.bot.commands, line) {
            return self.request(who, input);
        }
        let games = self.bot.community.store.games(self.server.unwrap()).await.unwrap();
        let commands = commands::picker::with_own_games(&self.bot.commands, &games);
        self.request(who, line::parse(&commands, line).unwrap())
    }

    async fn ask(&self, who: &str, line: &str) -> Reply {
        self.bot.answer(self.typed_with_own_games(who, line).await).await
    }

    async fn ok(&self, who: &str, line: &str) -> Text {
        Text::expect(Outcome::Done, &self.ask(who, line).await)
    }

    async fn refused(&self, who: &str, line: &str) -> Text {
        Text::expect(Outcome::Refused, &self.ask(who, line).await)
    }

    async fn press(&self, who: &str, message: &Reply, label: &str) -> Reply {
        self.tap(who, message, press(message, label).unwrap()).await
    }

    /// Takes what follows the console's `pick`: `ITEM`, `MENU: ITEM, ITEM` or `MENU: #channel`.
    async fn pick(&self, who: &str, message: &Reply, choice: &str) -> Reply {
        self.tap(who, message, pick(message, choice).unwrap()).await
    }

    async fn tap(&self, who: &str, message: &Reply, input: Input) -> Reply {
        self.bot.answer(Request { asker: message.asker, ..self.request(who, input) }).await
    }

    async fn suggest(&self, who: &str, line: &str, focused: &str) -> Vec<String> {
        let choices = self.bot.suggest(self.typed_with_own_games(who, line).await, focused).await;
        choices.into_iter().map(|choice| choice.value).collect()
    }

    /// Submits a Rogue N run that scores 100 for each level, and 100 more.
    async fn rogue(&self, who: &str, levels: i64) -> Text {
        self.ok(who, &format!("/submit rogue {}", rogue(levels))).await
    }

    /// A run's card, and then its breakdown if it has one.
    async fn run_in_full(&self, number: i64) -> Text {
        let shown = self.ask("Zed", &format!("/run show run:{number}")).await;
        let mut text = Text::expect(Outcome::Done, &shown);
        if let Ok(input) = press(&shown, "Breakdown") {
            text.0 += &Text::of(&self.tap("Zed", &shown, input).await).0;
        }
        text
    }

    /// Ten more players of Rogue N, each with 100, so that its board has a second page.
    async fn fill_a_page(&self) {
        for player in 1..=10 {
            self.rogue(&format!("P{player}"), 0).await;
        }
    }

    /// Records a large Occult floor. A name in lower case is a guest's.
    async fn floor(&self, team: &str, time: &str) -> Text {
        let (sender, mates) = team.split_once(' ').unwrap_or((team, ""));
        let (members, guests): (Vec<_>, Vec<_>) =
            mates.split_whitespace().partition(|name| name.starts_with(char::is_uppercase));
        let mut line = format!("/floor time:{time} theme:occult");
        line.extend((1..).zip(members).map(|(position, name)| format!(" mate{position}:{name}")));
        if !guests.is_empty() {
            line += &format!(" guests:{}", guests.join(","));
        }
        self.ok(sender, &line).await
    }

    /// The rows of the remaster's board of large floors.
    async fn fastest(&self) -> Vec<String> {
        let board = self.ok("Zed", "/leaderboard dungeoneering-remaster by:time size:large").await;
        board.rows().into_iter().map(str::to_owned).collect()
    }

    /// Adds Delve, which scores its gold, 500 a gem, and 1,000 for a win.
    async fn delve(&self) -> Text {
        let figures = "gold, gems, won: yes/no, time: time, class: text";
        let formula = "gold + 500 * gems + 1000 * won [Victory]";
        self.ok("Mod", &format!("/game create name:Delve figures:{figures} formula:{formula}"))
            .await
    }

    async fn delved(&self, who: &str, figures: &str) -> Text {
        self.ok(who, &format!("/submit custom game:delve figures:{figures}")).await
    }

    /// Lets time take effect, and returns what is then due to be posted or edited.
    async fn posts(&self) -> Vec<Reply> {
        crate::jobs::catch_up(&self.bot.community, EVERY_SERVER).await.unwrap();
        self.send_posts().await.into_iter().map(|(_, reply)| reply).collect()
    }

    async fn send_posts(&self) -> Vec<(PostId, Reply)> {
        let (community, mut replies) = (&self.bot.community, Vec::new());
        let due = || community.store.due_posts(EVERY_SERVER, community.now());
        while let Some(mut post) = due().await.unwrap().into_iter().next() {
            replies
                .extend(Some(post.id).zip(commands::render_post(community, &post).await.unwrap()));
            post.message = Some(Id::new(1));
            community.save_post(&post, Due::Never).await.unwrap();
        }
        replies
    }

    async fn only_post(&self) -> Text {
        self.numbered_post().await.1
    }

    async fn numbered_post(&self) -> (PostId, Text) {
        crate::jobs::catch_up(&self.bot.community, EVERY_SERVER).await.unwrap();
        let posts = self.send_posts().await;
        assert_eq!(posts.len(), 1, "{posts:#?}");
        (posts[0].0, Text::of(&posts[0].1))
    }
}

fn archive_url(database: &str) -> String {
    database.replace("club.db", "archive.db")
}

fn rogue(levels: i64) -> String {
    format!("levels:{levels} items:0 enemies:0 minutes:0 difficulty:1")
}

/// A reply as a reader sees it.
#[derive(Debug, PartialEq, Eq)]
struct Text(String);

impl Text {
    fn of(reply: &Reply) -> Self {
        let (title, footer) =
            (reply.title.as_deref().unwrap_or(""), reply.footer.as_deref().unwrap_or(""));
        Self(plain(&format!("{title}\n{}\n{footer}", reply.text())))
    }

    #[track_caller]
    fn expect(outcome: Outcome, reply: &Reply) -> Self {
        let text = Self::of(reply);
        assert_eq!(reply.outcome, outcome, "{}", text.0);
        text
    }

    #[track_caller]
    fn has(&self, part: &str) -> &Self {
        assert!(self.0.contains(part), "no {part:?} in:\n{}", self.0);
        self
    }

    #[track_caller]
    fn lacks(&self, part: &str) -> &Self {
        assert!(!self.0.contains(part), "{part:?} in:\n{}", self.0);
        self
    }

    /// A board's `#1 Ann · 600` lines.
    fn rows(&self) -> Vec<&str> {
        self.0.lines().filter(|line| line.starts_with('#')).collect()
    }
}
