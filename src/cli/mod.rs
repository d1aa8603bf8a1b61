//! The command line: the bot itself, and the verbs that work without Discord.

mod archive;
mod completion;
mod console;
mod demo;
mod forget;
mod inspect;
pub mod line;
mod lookup;
mod request;
mod screen;
pub mod taps;
mod transfer;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::builder::TypedValueParser;
use clap::{Parser, Subcommand, value_parser};

use crate::discord;
use crate::error::{Error, Result};
use crate::formats::workbook;
use crate::model::{ServerId, UserId};
use crate::runtime::monitor;
use crate::runtime::settings::Settings;
use crate::text::markdown::plain;

/// A Discord bot that scores, records and ranks roguelike runs.
///
/// With no command, it runs the bot. Settings come from the environment or a .env file:
/// DISCORD_TOKEN is the only one that the bot needs, and DATABASE_URL names the database.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(Subcommand)]
enum Verb {
    /// Try the slash commands in a terminal, as the administrator of a local server
    Console {
        /// The player to be
        #[arg(long = "as", value_name = "NAME", default_value = "Guest")]
        player: String,
        /// Use made-up online games, and keep nothing
        #[arg(long)]
        demo: bool,
        /// Commands to run in order, each in quotes; without any, it prompts
        #[arg(value_name = "LINE")]
        lines: Vec<String>,
    },
    /// Print each game of DCSS morgues or logfiles as a line of JSON
    Inspect {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Add the runs of a sheet (CSV, XLSX, ODS), a DCSS logfile or an xlogfile to a server
    Import(transfer::ImportArguments),
    /// Write a server's runs to standard output as CSV
    Export {
        /// The Discord server's id, or 1 for the console's
        #[arg(long, value_name = "ID", value_parser = value_parser!(i64).range(1..).map(ServerId::new))]
        server: ServerId,
        /// Only the runs that entered this event
        #[arg(long, value_name = "NAME")]
        event: Option<String>,
        /// With --event: a row for each player, with their goals
        #[arg(long, requires = "event")]
        standings: bool,
        /// The standings of clans, in an event or a season
        #[arg(long)]
        clans: bool,
        /// A season's standings instead
        #[arg(long, value_name = "NAME", conflicts_with = "event")]
        season: Option<String>,
    },
    /// Save a consistent copy of a SQLite database, even while the bot runs
    Backup {
        /// A file that doesn't exist yet
        file: PathBuf,
    },
    /// Copy everything to an empty database of either kind
    Copy {
        /// sqlite://… or postgres://…
        #[arg(long, value_name = "URL")]
        to: String,
    },
    /// Bring the database and the archive up to this release, as starting the bot does
    Migrate,
    /// Erase a Discord user's data from every server
    Forget {
        /// The user's id
        #[arg(long, value_name = "ID", value_parser = value_parser!(i64).range(1..).map(UserId::new))]
        user: UserId,
    },
    /// Ask about DCSS games, as /lookup does
    Lookup {
        /// The Discord server that `here` means; by default, the console's
        #[arg(long, value_name = "ID", value_parser = value_parser!(i64).range(1..).map(ServerId::new))]
        server: Option<ServerId>,
        /// Print the answer as one line of JSON
        #[arg(long)]
        json: bool,
        /// Ask about made-up online games, by Player0, Player4 and others
        #[arg(long)]
        demo: bool,
        /// In quotes, such as "* won min=dur"
        #[arg(allow_hyphen_values = true)]
        query: String,
    },
    /// Load, check or prune the archive of public DCSS games
    #[command(subcommand)]
    Archive(archive::Verb),
    /// Exit 0 if the bot at RUNEBOARD_METRICS_ADDR is well
    Health,
    /// What the program starts itself as, to read a workbook within limits
    #[command(name = workbook::VERB, hide = true)]
    ReadWorkbook { folder: PathBuf, tab: usize },
}

/// Runs the bot, or whichever verb the process's arguments name, as the `runeboard` binary does.
///
/// To read a workbook within limits, it starts the program again with arguments of its own. So call
/// it before `main` does anything that mustn't be done twice.
pub fn run() -> ExitCode {
    let complaint = match start(Arguments::parse().verb) {
        Ok(code) => return code,
        Err(Error::Fault(fault)) if is_broken_pipe(&fault) => return ExitCode::SUCCESS,
        Err(Error::Fault(fault)) => describe(&fault),
        Err(Error::Refusal(refusal)) => plain(&refusal.to_string()),
    };
    let _ = writeln!(io::stderr(), "runeboard: {complaint}");
    ExitCode::FAILURE
}

fn start(verb: Option<Verb>) -> Result<ExitCode> {
    match &verb {
        Some(Verb::Inspect { files }) => return inspect::run(files),
        Some(Verb::ReadWorkbook { folder, tab }) => return workbook::run_as_child(folder, *tab),
        _ => {}
    }
    // Loading `.env` changes the environment, so it comes before there are other threads.
    let mut settings = Settings::from_env()?;
    if verb.is_some() && std::env::var_os("RUST_LOG").is_none() {
        settings.log_filter = "warn,sqlx=error".to_owned();
    }
    monitor::start_logging(&settings);
    crate::games::dcss::programs::add(&settings.bots);
    crate::games::dcss::tournaments::add(&settings.tournaments);
    let runtime = tokio::runtime::Runtime::new().context("can't start threads")?;
    let outcome = runtime.block_on(perform(verb, settings));
    // Whatever mattered has finished, and a stuck name lookup mustn't hold up the exit.
    runtime.shutdown_background();
    outcome
}

async fn perform(verb: Option<Verb>, mut settings: Settings) -> Result<ExitCode> {
    let _demo = match verb {
        Some(Verb::Console { demo: true, .. } | Verb::Lookup { demo: true, .. }) => {
            Some(demo::enter(&mut settings).await?)
        }
        _ => None,
    };
    let database = &settings.database_url;
    match verb {
        None => discord::serve(settings).await?,
        Some(Verb::Console { player, lines, .. }) => {
            return console::run(&settings, &player, lines).await;
        }
        Some(Verb::Inspect { .. } | Verb::ReadWorkbook { .. }) => {
            unreachable!("these need no settings, and have run already")
        }
        Some(Verb::Import(arguments)) => return transfer::import(&settings, arguments).await,
        Some(Verb::Export { server, event, standings, clans, season }) => {
            transfer::export(&settings, server, event, standings, season, clans).await?;
        }
        Some(Verb::Backup { file }) => transfer::backup(database, &file).await?,
        Some(Verb::Copy { to }) => transfer::copy(database, &to).await?,
        Some(Verb::Migrate) => transfer::migrate(&settings).await?,
        Some(Verb::Forget { user }) => forget::run(&settings, user).await?,
        Some(Verb::Lookup { server, json, query, .. }) => {
            lookup::run(&settings, server.unwrap_or(ServerId::CONSOLE), json, query).await?;
        }
        Some(Verb::Archive(verb)) => archive::run(&settings, verb).await?,
        Some(Verb::Health) => {
            let unset = "set RUNEBOARD_METRICS_ADDR, here and for the bot, such as 127.0.0.1:9090";
            monitor::probe(settings.metrics_addr.context(unset)?).await?;
            screen::print("The bot is well.")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The fault and its causes, leaving out those that a library has already repeated.
fn describe(fault: &anyhow::Error) -> String {
    fault.chain().skip(1).map(ToString::to_string).fold(fault.to_string(), |said, cause| {
        if said.contains(&cause) { said } else { format!("{said}: {cause}") }
    })
}

/// Whoever was reading the output has had enough, as `head` does.
fn is_broken_pipe(fault: &anyhow::Error) -> bool {
    fault.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
}
