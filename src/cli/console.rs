//! `runeboard console`: the slash commands in a terminal, on a local server of its own.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Completion;
use super::request::request;
use super::{line, screen, taps};
use crate::commands::{self, Bot, Command, Outcome, Reply, Request, picker};
use crate::community::Community;
use crate::error::{Refusal, Result, refuse};
use crate::model::{Due, Id, Player, Post, ServerId, Shards, Subject};
use crate::runtime::fetch::Fetcher;
use crate::runtime::settings::Settings;
use crate::store::Store;
use crate::text::markdown::escape;
use crate::{games, jobs, text};

const GREETING: &str = "\
Type a slash command, such as /help. Tab completes it.
Also: press LABEL for a [button], pick LABEL from a ▾ menu, as NAME to be another player, and quit.
";

struct Console {
    bot: Arc<Bot>,
    player: Player,
    /// The latest message with buttons or menus.
    tappable: Reply,
    refused: bool,
}

pub async fn run(settings: &Settings, name: &str, lines: Vec<String>) -> Result<ExitCode> {
    let player = named(name)?;
    let store = Store::open_as_guest(&settings.database_url, games::catalogues()).await?;
    let bot = commands::bot(
        Community::with_settings(store.clone(), settings)?,
        Fetcher::new(&settings.morgue_hosts),
    );
    bot.community.notice_new_rules(Shards::Console).await?;
    let mut console =
        Console { bot: Arc::new(bot), player, tappable: Reply::default(), refused: false };
    let outcome = if !lines.is_empty() {
        console.follow(rejoin(lines).into_iter().map(Ok)).await
    } else if io::stdin().is_terminal() {
        console.prompt().await
    } else {
        console.follow(io::stdin().lines()).await
    };
    store.close().await;
    outcome
}

/// One command typed without quotes reaches us as separate words.
fn rejoin(lines: Vec<String>) -> Vec<String> {
    let is_word = |word: &String| !word.starts_with('/') && !word.contains(' ');
    match lines.as_slice() {
        [first, second, ..] if !first.contains(' ') && !is_word(first) && is_word(second) => {
            vec![lines.join(" ")]
        }
        _ => lines,
    }
}

fn named(name: &str) -> Result<Player, Refusal> {
    let player = line::player(name);
    if player.name.is_empty() { refuse("Name a player, as in `as Ada`.") } else { Ok(player) }
}

fn is_farewell(line: &str) -> bool {
    matches!(line.trim().trim_start_matches('/'), "quit" | "exit")
}

impl Console {
    async fn follow(
        &mut self,
        lines: impl Iterator<Item = io::Result<String>>,
    ) -> Result<ExitCode> {
        for line in lines {
            let line = line.context("can't read the input")?;
            if is_farewell(&line) {
                break;
            }
            self.enter(&line).await?;
        }
        Ok(if self.refused { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    async fn prompt(&mut self) -> Result<ExitCode> {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        let mut editor = Editor::<Completion, FileHistory>::with_config(config.build())
            .context("can't use the terminal")?;
        // The console works as well without a history file.
        let history = std::env::home_dir().unwrap_or_default().join(".runeboard_history");
        let _ = editor.load_history(&history);
        screen::print(GREETING)?;
        loop {
            let (bot, player) = (self.bot.clone(), self.player.clone());
            let commands = self.commands().await?;
            editor.set_helper(Some(Completion {
                bot,
                commands,
                player,
                tappable: self.tappable.clone(),
            }));
            let prompt = format!("{}> ", self.player.name);
            match tokio::task::block_in_place(|| editor.readline(&prompt)) {
                Ok(line) if !is_farewell(&line) => self.enter(&line).await?,
                Ok(_) | Err(ReadlineError::Eof) => return Ok(ExitCode::SUCCESS),
                Err(ReadlineError::Interrupted) => {}
                Err(error) => Err(error).context("can't read the terminal")?,
            }
            let _ = editor.append_history(&history);
        }
    }

    async fn enter(&mut self, line: &str) -> Result<()> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        // An event may have closed while the console wasn't running.
        self.show_posts().await?;
        let commands = self.commands().await?;
        let reply = self.answer(&commands, line).await.unwrap_or_else(|refusal| Reply {
            outcome: Outcome::Refused,
            ..Reply::say(refusal.to_string())
        });
        self.refused |= reply.outcome != Outcome::Done;
        self.show(reply)?;
        self.show_posts().await
    }

    async fn commands(&self) -> Result<Vec<Command>> {
        let games = self.bot.community.store.games(ServerId::CONSOLE).await?;
        Ok(picker::with_own_games(&self.bot.commands, &games))
    }

    async fn answer(&mut self, commands: &[Command], line: &str) -> Result<Reply, Refusal> {
        let input = match text::pairs::first_word(line.trim_start_matches('/')) {
            ("as", name) => {
                self.player = named(name)?;
                return Ok(Reply::say(format!("You are {}.", escape(&self.player.name))));
            }
            ("press", label) => taps::press(&self.tappable, label)?,
            ("pick", choice) => taps::pick(&self.tappable, choice)?,
            _ => line::parse(commands, line)?,
        };
        let request = Request { asker: self.tappable.asker, ..request(&self.player, input) };
        Ok(self.bot.answer(request).await)
    }

    fn show(&mut self, reply: Reply) -> Result<()> {
        screen::print(&screen::text(&reply))?;
        if let Some(file) = &reply.file {
            screen::print(&format!("Saved {}", screen::save(file, Path::new(""))?.display()))?;
        }
        if !reply.buttons.is_empty() || !reply.menus.is_empty() {
            self.tappable = reply;
        }
        Ok(screen::print("")?)
    }

    /// Prints what the bot would have posted or edited in a channel.
    async fn show_posts(&mut self) -> Result<()> {
        let bot = self.bot.clone();
        let store = &bot.community.store;
        jobs::catch_up(&bot.community, Shards::Console).await?;
        let due = || store.due_posts(Shards::Console, bot.community.now());
        while let Some(mut post) = due().await?.into_iter().next() {
            if let Some(reply) = commands::render_post(&bot.community, &post).await? {
                let digest = Some(text::digest(screen::text(&reply)));
                if post.digest != digest {
                    screen::print(&heading(&post))?;
                    self.show(reply)?;
                }
                post = Post { digest, message: Some(Id::new(post.id.get())), pinned: true, ..post };
            }
            bot.community.save_post(&post, Due::Never).await?;
        }
        Ok(())
    }
}

fn heading(post: &Post) -> String {
    let kind = match post.subject {
        Subject::Board(_)
        | Subject::Standings(_)
        | Subject::ClanStandings(_)
        | Subject::RemovedBoard => "Live board",
        Subject::Review { .. } => "Review card",
        Subject::Welcome => "Welcome",
        Subject::Record { .. }
        | Subject::SeasonResults { .. }
        | Subject::Event { .. }
        | Subject::EventReady { .. } => "Announcement",
        Subject::Game { .. }
        | Subject::Milestone { .. }
        | Subject::ErasedMilestone
        | Subject::Backlog(_) => "Feed",
    };
    format!("── {kind} {} ──", if post.message.is_some() { "edited" } else { "posted" })
}
