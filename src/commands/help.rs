//! `/help`: short, with examples and each game's formula.
//!
//! A line that names a command is left out where that isn't offered, so each names only one game's.

use strum::{EnumString, VariantNames};

use super::kit::{ButtonId, GameWords, Item, Menu, Opt};
use super::picker::Offer;
use super::{Action, Audience, Call, Command, Reply, views};
use crate::error::{Refusal, Result};
use crate::model::CareerRanking;
use crate::scoring::{Catalogue, Game};
use crate::text::{self, markdown::plain};

/// `{submit}` and the like stand for that command in the server's first game.
const FIRST_STEPS: &str = "\
**Try these now. They need no setting up.**
{score} explains a score, and records nothing.
{whatif} shows what would raise it.
`/lookup` answers any question about DCSS games.
`/stats` sums up a DCSS career, and `/iam` says which is yours.
`/plan` counts the Dungeoneering floors to a goal.

**Get on the boards**
{submit} records a run.
`/floor` records a Dungeoneering team's time.
`/account link` has your online DCSS games recorded by themselves.
{leaderboard} shows your rank.";

const FOR_MANAGERS: &str = "\
**Set up this server**
`/setup` has menus for its games, its channels and a live board.
`/event create` starts a competition, and `/game create` adds a game of your own.";

const COMMANDS: &str = "\
**Recording**
{submit} records a run.
`/submit morgue` reads a DCSS game for you, or a zip of them.
`/account link` has your online DCSS games recorded by themselves.
`/floor` records a Dungeoneering team's time.
{score} works out a score, and records nothing.

**Standings**
{leaderboard} shows each player's best.
`/events` lists the competitions that are on.
`/profile` and `/run show` look back.
`/lookup` answers any question about DCSS games, and `/stats` sums up a career.
`/records` says who holds each record.
`/streaks` has the longest runs of wins.

**Doing better**
{whatif} tries a change on your run.
`/target` says how fast a win must be, and `/pace` the same for your game in progress.
`/compare` splits the gap between two runs.
`/plan` counts the Dungeoneering floors to a goal.

-# Type numbers as you like: 50000, 50,000 or 50k.";

const MODERATING: &str = "\
**Setting up**
`/setup` chooses the games, the channels, and the evidence that runs need.
`/board post` keeps a leaderboard current in a channel.
`/mod import` takes your spreadsheet or a logfile, and `/mod undo` takes it back.
`/game create name:NetHack` adds a game of your own.
`/preset save` tunes Rogue N's weights.
`/event create` and `/season create` run competitions: see `/help topic:events`.

**Runs**
`/mod queue` lists those that wait for you.
`/mod void` and `/mod restore` take one off the boards and back.
`/mod edit run:12 change:turns=51200 reason:typo` mends one.
`/mod account` vouches for a member's online account.";

const EVENTS: &str = "\
Runs enter an event by themselves.
`/events` lists what is on, and where you stand.
`/leaderboard event` has the standings, the rules and your points.
`/target event:…` says what a rank takes.
`/clan create` pools your games with up to five others.

**For moderators**
`/event create name:March game:{game} month:March` runs one event.
A league takes two commands:
`/season create name:Spring events:5`
`/event create name:Weekly game:{game} repeat:weekly season:Spring`
`/event schedule` lists its rounds, and `/event edit name:Weekly #3` prepares one.
In DCSS, `/event create template:sudden-death` or `template:tournament` fills in the scoring.
For a race in `/floor` times, add `rank_by:time`.
`/event goal`, `/event award` and `/event exclude` decide an event's points.";

const LOOKUPS: &str = "\
`/lookup` takes whose games, conditions, and what to show, as Sequell does.
It is about you unless you start with a name, `here` or `*` for everyone. `/iam` tells it your online name.

`won` your last win
`MiFi best` your best Minotaur Fighter
`s=ckiller` what kills you
`!won` what you have won
`!greatplayer` what is left to win
`s=god x=avg(xl)` your mean level by god
`here sigmund by name` who died to Sigmund
`here splat end>7d` this week's late deaths
`* won s=month(end) -graph` wins by month, drawn
`* fastest -log` the fastest win's morgue
`* t Mi xom|trog s=place,killer` in the last tournament
`* recent s=name / won o=% ?: den.N>10` the best players

`!lm` asks about milestones: `!lm * rune=slimy`. Type `!` for the other commands.
The same conditions go in `where`, for any game: `/leaderboard dcss where:oka turn<50k`.";

const TEAMS: &str = "\
`/floor time:3:58 theme:occult mate1:…` records one floor for the whole party.
`/records` has the fastest of each theme, size and party.
`/plan level:80 goal:99` counts the floors and hours to a goal.";

const PRIVACY: &str = "\
The bot keeps your Discord id, your display name, the accounts that you link and their games, the runs and files that you submit, the floors that teammates name you on, and rulings on them.
It reads a message only when someone long-presses it to record or score its run.
`/privacy export` gives you all of it.
`/privacy forget` erases it; only a ban remains.
A server's data is erased 30 days after the bot is removed.";

const TOPIC: Opt<String> = Opt::of_games(
    "topic",
    "Commands, events, look-ups, moderating, privacy, or a game's formula",
    GameWords::Any(Subject::VARIANTS),
);

/// The topics that aren't games.
#[derive(Clone, Copy, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Subject {
    Commands,
    Events,
    Moderating,
    Privacy,
    Lookups,
}

impl Subject {
    /// Its title, a command without which it is of no use, and its text.
    fn page(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Commands => ("Commands", "/help", COMMANDS),
            Self::Events => ("Events and seasons", "/events", EVENTS),
            Self::Moderating => ("Moderating", "/mod", MODERATING),
            Self::Privacy => ("Privacy", "/privacy", PRIVACY),
            Self::Lookups => ("Look-ups", "/lookup", LOOKUPS),
        }
    }
}

pub fn command() -> Command {
    Command {
        name: "help",
        help: "What Runeboard does, with examples",
        audience: Audience::Anywhere,
        actions: vec![Action::new("", "", help).takes([TOPIC.optional()]).private()],
    }
}

async fn help(call: Call) -> Result<Reply> {
    about_topic(&call, &call.get(TOPIC).unwrap_or_default()).await
}

/// With no topic, the first steps.
pub async fn about_topic(call: &Call, topic: &str) -> Result<Reply> {
    let games = call.games().await?;
    let pages = Pages { call, offer: Offer::to(call, &games), games };
    let reply = match topic.parse() {
        Ok(subject) => pages.of_subject(subject),
        Err(_) if topic.is_empty() => pages.with_presets(pages.first_steps(), None).await?,
        Err(_) => {
            let others = text::list(Subject::VARIANTS, "and");
            let unknown =
                |cause| Refusal::new(format!("`topic`: {cause} The other topics are {others}."));
            let game = pages.games.find(topic).map_err(unknown)?;
            pages.with_presets(pages.of_game(&game), Some(&game)).await?
        }
    };
    Ok(reply.menu(pages.menu()))
}

struct Pages<'a> {
    call: &'a Call,
    games: Catalogue,
    offer: Offer,
}

impl Pages<'_> {
    fn fit(&self, text: &str) -> String {
        let game = self.games.played().next().unwrap_or(&self.games[0]);
        let mut text = text.replace("{game}", &game.key);
        for command in ["score", "submit", "leaderboard", "whatif"] {
            text = text.replace(&format!("{{{command}}}"), &self.offer.for_game(command, game));
        }
        self.offer.fit(&text)
    }

    fn first_steps(&self) -> Reply {
        let mut reply = Reply::card("Runeboard").line(self.fit(FIRST_STEPS));
        if self.call.request.server.is_none() {
            let add =
                |link| format!("-# These work in any server once you [add the app](<{link}>).");
            return reply
                .line("Long-press a message with a game's file, and choose Apps, Score this run.")
                .paragraph(["-# Boards and events are only in servers that have added the bot."])
                .lines(self.call.request.access.account_link().map(add));
        }
        reply = reply
            .line("Or long-press a message with a game's file, and choose Apps, Record this run.");
        let own = self.games.played().filter(|game| game.own.is_some());
        let own = text::list(own.map(|game| &game.title), "and");
        if !own.is_empty() {
            reply = reply.line(format!("-# This server's own games: {own}."));
        }
        if self.call.member().manages_server {
            reply = reply.paragraph([self.fit(FOR_MANAGERS)]);
        }
        reply
    }

    fn of_subject(&self, subject: Subject) -> Reply {
        let (title, needs, text) = subject.page();
        Reply::card(title).line(match (self.offer.has(needs), self.call.request.server) {
            (true, _) => self.fit(text),
            (false, Some(_)) => format!("This server's games have no `{needs}`."),
            (false, None) => "That is only for servers that have added the bot.".to_owned(),
        })
    }

    fn of_game(&self, game: &Game) -> Reply {
        let careers = CareerRanking::names(game);
        let rules = game.own.as_ref().map(|own| views::own_game::rules(game, own));
        Reply::card(game.full_title())
            .lines(rules.unwrap_or(vec![game.formula.clone()]))
            .paragraph([format!("Try `/score {}`", game.example_options())])
            .line(format!("Boards rank by {}.", game.ranking_names(&careers)))
            .paragraph(game.teams.map(|_| self.fit(TEAMS)).filter(|text| !text.is_empty()))
    }

    async fn with_presets(&self, reply: Reply, of: Option<&Game>) -> Result<Reply> {
        if self.call.request.server.is_none() {
            return Ok(reply);
        }
        let mut presets = self.call.db().await?.presets().await?;
        let is_wanted = |game: &Game| of.map_or(self.games.is_played(game), |of| of == game);
        presets.retain(|preset| !preset.deleted && is_wanted(&preset.game));
        let heading = (!presets.is_empty()).then_some("**This server's presets**");
        Ok(reply.paragraph(heading).lines(presets.iter().map(views::preset)))
    }

    fn menu(&self) -> Menu {
        let item = |label: &str, topic: &str| Item::new(label, ButtonId::Help(topic.to_owned()));
        let subjects = Subject::VARIANTS.iter().filter_map(|topic| {
            let (title, needs, _) = topic.parse::<Subject>().ok()?.page();
            self.offer.has(needs).then(|| item(title, topic))
        });
        // Two items can't have one value, so a game that is named like a subject has none.
        let games = self.games.played().filter(|game| game.key.parse::<Subject>().is_err());
        let games = games.map(|game| item(&plain(&game.full_title()), &game.key));
        Menu::one("More about…", [item("First steps", "")].into_iter().chain(subjects).chain(games))
    }
}
