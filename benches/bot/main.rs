//! Times the release bot from end to end, through the stand-in for Discord.
//!
//! `cargo bench -- --help` lists the choices. Memory figures need Linux.

mod archive;
mod baseline;
mod boards;
mod following;
#[path = "../../tests/gameserver/mod.rs"]
mod gameserver;
#[path = "../../tests/harness/mod.rs"]
mod harness;
mod heavy_work;
mod history;
mod import;
mod leagues;
mod load;
mod lookups;
mod measure;
mod neighbours;
mod own_games;
mod population;
mod sequell;
mod servers;
#[path = "../../tests/standin/mod.rs"]
mod standin;
mod tournament;
mod upgrade;

use clap::{Parser, ValueEnum};

use harness::{Database, Site};

#[derive(Parser)]
struct Arguments {
    /// What to measure; by default, everything
    sections: Vec<Section>,
    /// Divides every size and duration, for a quick look
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000))]
    shrink: u64,
    /// By default SQLite, and PostgreSQL too when TEST_DATABASE_URL is set
    #[arg(long)]
    engine: Option<Engine>,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Section {
    /// Boards, what-ifs and submissions at 100,000 runs
    Commands,
    /// The same in DCSS at 1,000,000 runs, and the growth from a tenth of them
    Million,
    /// A server's own game at 100,000 runs
    OwnGames,
    /// Imports of 100,000 rows
    Import,
    /// Links, bans, erasures and events at 100,000 runs, while another server submits
    HeavyWork,
    /// A server's board and look-ups, beside others' seasons, world look-ups and live boards
    Neighbours,
    /// 200 commands a second, then 500 at once, while following, importing and looking up
    Load,
    /// 200,000 commands over TLS
    Memory,
    /// Loading 16,000,000 games, look-ups in them, and loading 10,000,000 milestones
    Archive,
    /// Commands during a first load of 500,000 games, and while a long career is linked
    Following,
    /// Look-ups in 1,000,000 games, beside Sequell's layout; needs TEST_DATABASE_URL
    Sequell,
    /// 300 members' followed games reaching their standings, with ten events open
    Leagues,
    /// The standings of 300 players in 50 clans, after 9,600 games and after ten times as many
    Tournament,
    /// Registering the commands of 2,000 servers, through a kill and a restart
    Servers,
    /// Migrating and rescoring 1,000,000 runs that the first release stored
    Upgrade,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Engine {
    Sqlite,
    Postgres,
}

#[derive(Clone, Copy)]
struct Bench {
    engine: Engine,
    shrink: u64,
}

impl Bench {
    async fn site(self) -> Site {
        let site = self.site_that_keeps_replies().await;
        site.discord.forget_history();
        site
    }

    /// For a section that presses buttons.
    async fn site_that_keeps_replies(self) -> Site {
        let database = match self.engine {
            Engine::Sqlite => Database::sqlite(),
            Engine::Postgres => {
                let server = std::env::var("TEST_DATABASE_URL");
                Database::postgres(&server.expect("TEST_DATABASE_URL names a server")).await
            }
        };
        Site::on(database).await
    }
}

// One thread, so that the stand-in takes as little as it can from the bot.
#[tokio::main(flavor = "current_thread")]
async fn main() {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let Arguments { sections, shrink, engine, .. } = Arguments::parse();
    let sections = if sections.is_empty() { Section::value_variants() } else { &sections };
    let engines = match (engine, std::env::var_os("TEST_DATABASE_URL")) {
        (Some(engine), _) => vec![engine],
        (None, Some(_)) => vec![Engine::Sqlite, Engine::Postgres],
        (None, None) => vec![Engine::Sqlite],
    };
    for engine in engines {
        for section in sections {
            println!("\n{engine:?}: {section:?}");
            let bench = Bench { engine, shrink };
            match section {
                Section::Commands => boards::hundred_thousand(bench).await,
                Section::OwnGames => own_games::figures(bench).await,
                Section::Import => import::rates(bench).await,
                Section::Million => boards::million(bench).await,
                Section::HeavyWork => heavy_work::figures(bench).await,
                Section::Neighbours => neighbours::figures(bench).await,
                Section::Following => following::figures(bench).await,
                Section::Load => load::rush(bench).await,
                Section::Sequell => sequell::figures(bench).await,
                Section::Leagues => leagues::figures(bench).await,
                Section::Tournament => tournament::figures(bench).await,
                Section::Servers => servers::figures(bench).await,
                Section::Upgrade => upgrade::figures(bench).await,
                Section::Archive => archive::figures(bench).await,
                Section::Memory => load::endurance(bench).await,
            }
        }
    }
}
