//! What the bot's own messages say: live boards, review cards and announcements.

use std::sync::Arc;

use super::views::boards::holders::holders;
use super::views::boards::{board, record};
use super::views::events::{event, season};
use super::views::online::feed;
use super::views::runs::{run, taps};
use super::views::{best_known, history};
use crate::commands::Reply;
use crate::commands::kit::{Asked, ButtonId};
use crate::community::{Community, EventReport, Leaderboard, Whose, round_in_play};
use crate::error::{Error, Result};
use crate::model::{
    Competition, Entrants, Event, HistoryOf, PageChoice, Post, Run, RunNumber, Scope, ServerId,
    Status, Subject,
};
use crate::query::Conditions;
use crate::scoring::Game;
use crate::store::Db;
use crate::text::markdown::small;

/// The message as it should read now, or nothing if it is no longer wanted.
pub async fn render_post(community: &Community, post: &Post) -> Result<Option<Reply>> {
    let mut db = community.store.read(post.server).await?;
    let is_posted = post.message.is_some();
    let (now, gone) = (community.now(), "That run is no longer on the boards.");
    Ok(Some(match &post.subject {
        Subject::Board(query) => {
            let board = Leaderboard::find(&mut db, query).await?;
            drop(db);
            let shown = match query.records {
                Some(period) => {
                    let typed = period.narrow(&query.conditions, now);
                    live_records(community, post, &board.game, &typed).await
                }
                None => live_board(community, post, &board).await,
            };
            live(match shown {
                // It took too long. The next change tries again.
                Err(Error::Refusal(why)) => {
                    Reply::card(board.live_title(query)).line(why.to_string())
                }
                shown => shown?,
            })
        }
        Subject::Standings(of) => {
            drop(db);
            live(standings(community, post.server, of, Entrants::Players).await?)
        }
        Subject::ClanStandings(of) => {
            drop(db);
            live(standings(community, post.server, of, Entrants::Clans).await?)
        }
        Subject::SeasonResults { season } => {
            drop(db);
            standings(community, post.server, &Competition::Season(*season), Entrants::Players)
                .await?
        }
        Subject::RemovedBoard if is_posted => {
            Reply::card("Board removed").line("`/leaderboard` has the standings.")
        }
        Subject::Welcome => super::views::setup::welcome(&db.setup().await?, &db.games),
        Subject::Review { run } => review_card(&mut db, *run).await?,
        Subject::Record { run, beaten } => match db.run(*run).await?.filter(Run::is_ranked) {
            Some(run) => {
                let earlier =
                    ranked_runs(&mut db, beaten.iter().filter_map(|it| it.previous).collect())
                        .await?;
                record::record(&run, beaten, &earlier)?
            }
            None if is_posted => Reply::card("Server record").line(gone),
            None => return Ok(None),
        },
        Subject::Game { run, beaten, character_record } => {
            match db.run(*run).await?.filter(Run::is_ranked) {
                Some(run) => {
                    let mut earlier = Vec::from_iter(beaten.iter().filter_map(|it| it.previous));
                    earlier.extend(character_record.and_then(|record| record.previous));
                    let earlier = ranked_runs(&mut db, earlier).await?;
                    drop(db);
                    let streak = record_streak(community, post, &run).await?;
                    let reply = feed::game(&run, beaten, *character_record, &earlier, streak)?;
                    if beaten.is_empty() && character_record.is_none() && streak.is_none() {
                        reply
                    } else {
                        let coverage =
                            community.coverage(post.server, &run.game, &Whose::Server).await?;
                        reply.paragraph(best_known(&coverage).map(small))
                    }
                }
                None if is_posted => Reply::card("Online game").line(gone),
                None => return Ok(None),
            }
        }
        Subject::Milestone { player, milestone } => {
            feed::milestone(&db.stored_name(*player).await?.unwrap_or_default(), milestone)
        }
        Subject::ErasedMilestone if is_posted => {
            Reply::card("Online game").line("Its player has erased their data.")
        }
        Subject::RemovedBoard | Subject::ErasedMilestone => return Ok(None),
        Subject::Backlog(backlog) => {
            let best = backlog.best.iter().map(|&(_, run)| run).collect();
            feed::backlog(backlog, &ranked_runs(&mut db, best).await?)
        }
        Subject::Event { event, stage } => match db.event(*event).await? {
            Some(event) => event::announcement(
                &first_page(community, db, &event, Entrants::Players).await?,
                *stage,
            ),
            None => return Ok(None),
        },
        Subject::EventReady { event } => match db.event(*event).await? {
            Some(event) => {
                event::ready(&first_page(community, db, &event, Entrants::Players).await?)
            }
            None => return Ok(None),
        },
    }))
}

/// In the order given. A run may have been voided or erased while its post waited to be sent.
async fn ranked_runs(db: &mut Db, numbers: Vec<RunNumber>) -> Result<Vec<Run>> {
    let mut runs = Vec::new();
    for number in numbers {
        runs.extend(db.run(number).await?.filter(Run::is_ranked));
    }
    Ok(runs)
}

/// Gives up the connection first, since the standings may have to wait for their turn.
async fn first_page(
    community: &Community,
    db: Db,
    event: &Event,
    entrants: Entrants,
) -> Result<EventReport> {
    let server = db.server;
    drop(db);
    community.event_report(server, event, entrants, PageChoice::Number(1), None).await
}

fn live(mut board: Reply) -> Reply {
    let parts = Vec::from_iter(board.footer.take().into_iter().chain(["Updates by itself".into()]));
    board.footer(parts.join(" · "))
}

async fn standings(
    community: &Community,
    server: ServerId,
    of: &Competition,
    entrants: Entrants,
) -> Result<Reply> {
    let mut db = community.store.read(server).await?;
    let (first, now) = (PageChoice::Number(1), community.now());
    let shown = match of {
        Competition::Season(id) => match db.season(*id).await? {
            Some(shown) => {
                drop(db);
                let table = community.season_table(server, &shown, entrants).await?;
                return Ok(season::season(&shown, &table, first, None));
            }
            None => None,
        },
        Competition::Event(id) => db.event(*id).await?,
        Competition::Series(name) => round_in_play(&mut db, name, now).await?,
    };
    match shown {
        Some(shown) => Ok(event::event(&first_page(community, db, &shown, entrants).await?, None)),
        None => Ok(Reply::card("Called off").line("`/events` lists what is on.")),
    }
}

/// Once there is a ruling, the card shrinks to say what it was.
async fn review_card(db: &mut Db, number: RunNumber) -> Result<Reply> {
    let Some(run) = db.run(number).await? else {
        return Ok(Reply::card(format!("Run {number}")).line("Its player has erased their data."));
    };
    if run.status != Status::Pending {
        let ruling = db.history(HistoryOf::Run(number), 0, 1).await?;
        return Ok(Reply::card(format!("Run {number} · {}", run.status))
            .line(run::headline(&run))
            .lines(ruling.iter().map(history::history_entry)));
    }
    let card = run::describe_run(Reply::card(format!("Review {}", run::run_title(&run))), &run);
    let evidence = db.evidence(number).await?.map(|evidence| run::evidence(&run, evidence));
    Ok(card
        .lines(evidence.is_none().then(|| small("No evidence is kept for it.")))
        .file(evidence)
        .buttons(taps::of_run(&run, true)))
}

async fn live_board(community: &Community, post: &Post, board: &Leaderboard) -> Result<Reply> {
    let asked = board.is_searched().then_some(Asked::Posted(post.id));
    let standings = community.standings(post.server, board, PageChoice::Number(1), None).await?;
    Ok(board::board(board, &standings, None, asked))
}

async fn live_records(
    community: &Community,
    post: &Post,
    game: &Arc<Game>,
    typed: &str,
) -> Result<Reply> {
    let conditions = Conditions::parse(game, typed)?;
    let coverage = community.coverage(post.server, game, &Whose::Server).await?;
    let all = community.record_holders(post.server, game, Scope::Here, &conditions).await?;
    let (reply, pager) = holders(game, Scope::Here, &conditions, &coverage, &all, 1);
    if !pager.has_more() {
        return Ok(reply);
    }
    let to = |page| ButtonId::Search { asked: Asked::Posted(post.id), page: Some(page) };
    Ok(reply.buttons(pager.buttons(to)))
}

/// A search that takes too long costs the news its mention of a streak, and no more.
async fn record_streak(community: &Community, post: &Post, run: &Run) -> Result<Option<i64>> {
    match community.record_streak(post.server, run).await {
        Err(Error::Refusal(_)) => Ok(None),
        answer => answer,
    }
}
