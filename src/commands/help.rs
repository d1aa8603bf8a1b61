//! `/help`: short, with examples and each game's formula.

use strum::{EnumString, VariantNames};

use super::kit::{GameWords, Opt};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::error::{Refusal, Result};
use crate::model::CareerRanking;
use crate::scoring::{Catalogue, Game};
use crate::text;

const FIRST_STEPS: &str = "\
**Your first result**
1. Record a run with `/submit`, or a Dungeoneering floor with `/floor`. Online DCSS games come by themselves after `/account link`.
2. See your rank with `/leaderboard`.
3. Find what would raise it with `/whatif`.

**Setting up this server**
1. Choose its channels with `/setup`.
2. Pin a leaderboard with `/board post`, or first add your own game with `/game create`.
3. Start a competition: `/event create name:Cup game:dcss end:7d`";

const COMMANDS: &str = "\
**Recording**
`/submit` records a run.
`/submit morgue` reads a DCSS game for you, or a zip of them.
`/account link` has your online DCSS games recorded by themselves.
`/floor` records a Dungeoneering team's time.
`/score` works out a score, and records nothing.

**Standings**
`/leaderboard` shows each player's best.
`/events` lists the competitions that are on.
`/profile` and `/run show` look back.
`/lookup` answers any question about DCSS games.
`/stats`, `/streaks` and `/records` sum them up.

**Doing better**
`/whatif` tries a change on your run.
`/target` says how fast a win must be, and `/pace` the same for your game in progress.
`/compare` splits the gap between two runs.
`/plan` counts the Dungeoneering floors to a goal.

Type numbers as you like: 50000, 50,000 or 50k.";

const MODERATING: &str = "\
**Setting up**
`/setup` names the channels for reviews, announcements and the feed, and the evidence that runs need.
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
`/leaderboard event` has the rules, the standings and your goals.
`/target event:…` says what a rank takes.

**For moderators**
`/event create name:March game:dcss month:March` runs one event.
A league takes two commands:
`/season create name:Spring events:5`
`/event create name:Weekly game:dcss template:sudden-death repeat:weekly season:Spring`
For a Dungeoneering race, add `rank_by:time`.
`/event goal`, `/event award` and `/event exclude` decide an event's points.";

const LOOKUPS: &str = "\
`/lookup` takes whose games, conditions, and what to show, as Sequell's `!lg` does.
`.` is you, `here` is this server, and `*` is every online game. Or give a name.

`. won` your last win
`. MiFi max=sc` your best Minotaur Fighter
`. -2` your game before last
`. s=ckiller` what kills you
`. won s=char` what you have won
`. s=god x=avg(xl)` your mean level by god
`here killer=Sigmund s=name` who died to Sigmund
`here splat end>=2026` the latest late death
`here s=crace / won -graph` win rates, drawn
`* won min=dur -log` the fastest win's morgue
`* Mi xom|trog xl>=17 s=place` where they fall
`* recent !boring s=name / won ?: den.N>10` the best players

The same conditions go in `where`, for any game: `/leaderboard dcss where:oka turn<50k`.";

const TEAMS: &str = "\
`/floor time:3:58 theme:occult mate1:…` records one floor for the whole party.
`/records` has the fastest of each theme, size and party.
`/plan level:80 goal:99` counts the floors and hours to a goal.";

const PRIVACY: &str = "\
The bot keeps your Discord id, your display name, the accounts that you link and their games, the runs and files that you submit, the floors that teammates name you on, and rulings on them.
It can't read your messages.
`/privacy export` gives you all of it.
`/privacy forget` erases it; only a ban remains.
A server's data is erased 30 days after the bot is removed.";

const TOPIC: Opt<String> = Opt::of_games(
    "topic",
    "Commands, events, look-ups, moderating, privacy, or a game's formula",
    GameWords::Any(Subject::VARIANTS),
);

/// The topics that aren't games.
#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Subject {
    Commands,
    Events,
    Moderating,
    Privacy,
    Lookups,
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
    let topic = call.get(TOPIC);
    match topic.as_deref().and_then(|topic| topic.parse().ok()) {
        Some(Subject::Commands) => return Ok(Reply::card("Commands").line(COMMANDS)),
        Some(Subject::Events) => return Ok(Reply::card("Events and seasons").line(EVENTS)),
        Some(Subject::Moderating) => return Ok(Reply::card("Moderating").line(MODERATING)),
        Some(Subject::Privacy) => return Ok(Reply::card("Privacy").line(PRIVACY)),
        Some(Subject::Lookups) => return Ok(Reply::card("Look-ups").line(LOOKUPS)),
        None => {}
    }
    let games = call.games().await?;
    let others = text::list(Subject::VARIANTS, "and");
    let unknown = |cause| Refusal::new(format!("`topic`: {cause} The other topics are {others}."));
    let game = topic.map(|key| games.find(&key).map_err(unknown)).transpose()?;
    let reply = game.as_deref().map_or_else(|| overview(&games), about);
    if call.request.server.is_none() {
        return Ok(reply);
    }
    let mut presets = call.db().await?.presets().await?;
    presets
        .retain(|preset| !preset.deleted && game.as_ref().is_none_or(|game| *game == preset.game));
    let heading = (!presets.is_empty()).then_some("**This server's presets**");
    Ok(reply.paragraph(heading).lines(presets.iter().map(views::preset)))
}

fn overview(all: &Catalogue) -> Reply {
    let own = text::list(all.own().map(|game| &game.title), "and");
    let own = (!own.is_empty())
        .then(|| format!("`/submit custom` records this server's own games: {own}."));
    let topics = text::list(Subject::VARIANTS.iter().map(|topic| format!("`{topic}`")), "or");
    Reply::card("Runeboard").line(FIRST_STEPS).paragraph(own).paragraph([format!(
        "For more, give `/help` a topic: {topics}, or a game for its formula."
    )])
}

fn about(game: &Game) -> Reply {
    let careers = CareerRanking::names(game);
    let rules = game.own.as_ref().map(|own| views::own_game::rules(game, own));
    Reply::card(game.full_title())
        .lines(rules.unwrap_or(vec![game.formula.clone()]))
        .paragraph([format!("Try `/score {}`", game.example_options())])
        .line(format!("Boards rank by {}.", game.ranking_names(&careers)))
        .paragraph(game.teams.map(|_| TEAMS))
}
