//! `/game`: a server's own games.

use super::common::writers;
use super::kit::{ButtonId, Choice, GameWords, Opt, button};
use super::picker::Offer;
use super::views::{self, own_game};
use super::{Action, Audience, Call, Command, Reply, Style};
use crate::community::{Census, GameEdit, own};
use crate::error::{Result, refuse};
use crate::games::own::{Draft, Template, build, typed};
use crate::scoring::{Best, Game, OwnGame};
use crate::text::{self, MAX_NAME_LENGTH, count, number};

const NEW: Opt<String> = Opt::text("name", "The game's name, such as NetHack", MAX_NAME_LENGTH);
const SAVED: Opt<String> = Opt::of_games("name", "The game", GameWords::OwnOrDeleted);
const NEW_NAME: Opt<String> = Opt::text("new_name", "What to call it", MAX_NAME_LENGTH);
const TEMPLATE: Opt<Template> = Opt::choice("template", "Ready-made figures and a formula");
const FIGURES: Opt<String> = Opt::of_games(
    "figures",
    "Up to 12, such as: gold, won: yes/no, time: time, class: text",
    GameWords::ListedFigures,
);
const FORMULA: Opt<String> = Opt::of_games(
    "formula",
    "Such as gold + 5000 * won (at first, the first figure is the score)",
    GameWords::Formula,
);
const BEST: Opt<Best> = Opt::choice("best", "Which score wins (at first, the highest)");

impl Choice for Template {}
impl Choice for Best {}

pub fn command() -> Command {
    let rules = || [FIGURES.optional(), FORMULA.optional(), BEST.optional()];
    Command {
        name: "game",
        help: "This server's own games",
        audience: Audience::Moderators,
        actions: vec![
            Action::new(
                "create",
                "Add a game, from a template or with figures of your own",
                create,
            )
            .takes([NEW.required(), TEMPLATE.optional()])
            .takes(rules()),
            Action::new("edit", "Change a game, and score its runs again", edit)
                .takes([SAVED.required(), NEW_NAME.optional(), TEMPLATE.optional()])
                .takes(rules()),
            Action::new("delete", "Stop new runs of a game, keeping its old ones", delete)
                .takes([SAVED.required()]),
            Action::new("list", "Every game that this server has added", list),
        ],
    }
}

fn draft(call: &Call, name: Option<String>) -> Draft {
    Draft { name, figures: call.get(FIGURES), formula: call.get(FORMULA), best: call.get(BEST) }
}

async fn create(call: Call) -> Result<Reply> {
    let game = draft(&call, call.get(NEW)).create(call.get(TEMPLATE))?;
    call.community().create_game(call.server()?, call.member(), &game).await?;
    let offer = Offer::to(&call, &call.games().await?);
    Ok(with_rules(Reply::card(format!("{} is ready", game.title)), &game)?.paragraph([
        format!("{} records a run.", offer.for_game("submit", &game)),
        format!("{} ranks by {}.", offer.for_game("leaderboard", &game), game.ranking_names(&[])),
    ]))
}

/// For the button under a file of a game that the server lacks.
pub async fn add(call: &Call, template: &str) -> Result<Reply> {
    let Ok(template) = template.parse::<Template>() else {
        return refuse("That template is gone. See `/game create`.");
    };
    let draft = Draft { name: Some(template.title.to_owned()), ..Draft::default() };
    let game = draft.create(Some(template))?;
    // Each file has a button of its own, so the game may be here by now.
    if !call.games().await?.own().any(|other| writers::takes_files_of(other, &game)) {
        call.community().create_game(call.server()?, call.member(), &game).await?;
    }
    Ok(Reply::card(format!("{} is ready", game.title)).line("Send the file again to record it."))
}

/// With a worked example.
fn with_rules(reply: Reply, game: &Game) -> Result<Reply> {
    let result = game.assess(&typed::read(game, &game.example)?, None)?;
    let reply = reply
        .paragraph(own_game::rules(game, own(game)?))
        .lines(own_game::doubts(&own(game)?.rules))
        .paragraph([format!("For example, `{}` scores:", game.example)]);
    Ok(views::itemised(reply, game, &result))
}

async fn edit(call: Call) -> Result<Reply> {
    let before = call.find_own_game(&call.need(SAVED)?).await?;
    let old = own(&before)?;
    let game = draft(&call, call.get(NEW_NAME)).filled_from(call.get(TEMPLATE)).edit(old)?;
    if own(&game)? == old {
        let advice = "Give `figures`, `formula`, `best` or `new_name` a new value to change it.";
        return with_rules(Reply::card(format!("{} is unchanged", game.title)).line(advice), &game);
    }
    apply(&call, old, &game, false).await
}

/// The button names its edit, so that it can't confirm another moderator's later one.
fn digest(draft: &OwnGame) -> i64 {
    text::digest(serde_json::json!(draft).to_string())
}

pub async fn confirm(call: &Call, key: &str, wanted: i64) -> Result<Reply> {
    let before = call.find_own_game(key).await?;
    let draft = call.db().await?.game_draft(key).await?;
    match draft.filter(|draft| digest(draft) == wanted) {
        Some(draft) => apply(call, own(&before)?, &build(draft), true).await,
        None => refuse("That edit is done already, or a later one has replaced it."),
    }
}

async fn apply(call: &Call, old: &OwnGame, game: &Game, confirmed: bool) -> Result<Reply> {
    let done = if old.deleted { "is back" } else { "is changed" };
    let reply = Reply::card(format!("{} {done}", game.title));
    let (census, is_done) = match call
        .community()
        .edit_game(call.server()?, call.member(), old, game, confirmed)
        .await?
    {
        GameEdit::Unconfirmed(census) => return unconfirmed(game, &census),
        GameEdit::Saved => return with_rules(reply, game),
        GameEdit::Rescored(census) => (census, true),
        GameEdit::Rescoring(census) => (census, false),
    };
    let (runs, unscorable) = (count(census.runs, "run"), census.unscorable);
    let progress = if is_done { "Rescored" } else { "Rescoring" };
    let outcome = match unscorable {
        _ if census.runs == 0 => "It has no runs to rescore.".to_owned(),
        0 => format!("{progress} {runs}. There are none that it can't score."),
        _ => format!(
            "{progress} {runs}. It can't score {}: see `/mod queue`.",
            number::show(unscorable)
        ),
    };
    let meanwhile = "Its boards mix old scores and new until that is done.";
    with_rules(reply.line(outcome).lines((!is_done).then_some(meanwhile)), game)
}

fn unconfirmed(game: &Game, census: &Census) -> Result<Reply> {
    let (unscorable, runs) = (number::show(census.unscorable), count(census.runs, "run"));
    let go_on = ButtonId::Rescore { game: game.key.clone(), draft: digest(own(game)?) };
    Ok(Reply::card(format!("That formula can't score {unscorable} of {runs}"))
        .line(format!("{} hasn't been changed yet.", game.title))
        .paragraph(census.examples.iter().map(|(run, cause)| format!("Run {run}: {cause}")))
        .paragraph([
            "If you go on, those runs leave every board and wait in `/mod queue`. They come back by \
             themselves under a formula that can score them.",
        ])
        .buttons([button("Rescore anyway", Style::Danger, &go_on)]))
}

async fn delete(call: Call) -> Result<Reply> {
    let game = call.find_own_game(&call.need(SAVED)?).await?;
    let title = &game.title;
    Ok(match call.community().delete_game(call.server()?, call.member(), &game).await? {
        None => Reply::say(format!("{title} is deleted. It had no runs, so its name is free.")),
        Some(runs) => Reply::say(format!("{title} is deleted, and takes no new runs."))
            .line(format!("Its boards are kept, with {}.", count(runs, "run")))
            .line(format!("`/game edit name:{}` brings it back.", game.key)),
    })
}

async fn list(call: Call) -> Result<Reply> {
    let games = call.games().await?;
    let names: Vec<_> =
        games.iter().filter(|it| it.own.is_some()).map(|it| own_game::summary(it)).collect();
    if names.is_empty() {
        return Ok(Reply::say(
            "This server has no games of its own. Try `/game create name:NetHack`.",
        ));
    }
    let more = "`/help` with a game as its `topic` shows the figures and the formula.";
    Ok(Reply::card("This server's games").lines(names).paragraph([more]))
}
