//! Made-up players and runs, the same every time.

use std::io::{self, Write};
use std::ops::Range;

use jiff::{SignedDuration, Timestamp};

use crate::Bench;
use crate::harness::Site;
use crate::standin::Member;

const RUNS_PER_PLAYER: u64 = 20;
const SPECIES: [&str; 20] = [
    "Mi", "Gr", "DE", "Ds", "Dr", "Tr", "Na", "Op", "Sp", "Mf", "Te", "Fo", "Fe", "Ko", "Hu", "Mu",
    "Dg", "Gn", "Ba", "VS",
];
const BACKGROUNDS: [&str; 20] = [
    "Fi", "Be", "Gl", "Mo", "Hu", "Cj", "FE", "IE", "AE", "EE", "Ne", "Su", "En", "Wn", "Wr", "AM",
    "Br", "De", "CK", "Ar",
];

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self, range: Range<u64>) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        range.start + (mixed ^ (mixed >> 31)) % (range.end - range.start)
    }

    fn pick(&mut self, names: &[&str]) -> String {
        names[self.roll(0..names.len() as u64) as usize].to_owned()
    }
}

#[derive(Clone, Copy)]
pub enum Game {
    /// One board, with no filters.
    Rogue,
    /// Three boards, each with four filters. One run in ten is a win.
    Dcss,
    /// A server's own, with the figures and the formula of `Rogue`.
    Own,
}

impl Game {
    pub fn key(self) -> &'static str {
        match self {
            Self::Rogue => "rogue",
            Self::Dcss => "dcss",
            Self::Own => "delve",
        }
    }

    fn options(self, dice: &mut Dice) -> Vec<(&'static str, String)> {
        let won = dice.roll(0..10) == 0;
        let numbers = match self {
            Self::Rogue | Self::Own => vec![
                ("levels", 1..50),
                ("items", 0..200),
                ("enemies", 0..900),
                ("minutes", 5..600),
                ("difficulty", 1..6),
            ],
            Self::Dcss if won => {
                vec![("runes", 3..16), ("turns", 30_000..200_000), ("xp", 500_000..1_500_000)]
            }
            Self::Dcss => vec![("runes", 0..3), ("turns", 5_000..60_000), ("xp", 1_000..400_000)],
        };
        let mut options: Vec<_> =
            numbers.into_iter().map(|(name, range)| (name, dice.roll(range).to_string())).collect();
        if let Self::Dcss = self {
            options.extend([
                ("won", won.to_string()),
                ("species", dice.pick(&SPECIES)),
                ("background", dice.pick(&BACKGROUNDS)),
                ("version", format!("0.{}", dice.roll(30..35))),
                ("time", format!("{}:{}:00", dice.roll(1..20), dice.roll(10..60))),
            ]);
        }
        options
    }

    pub fn submission(self, dice: &mut Dice) -> String {
        let (start, mark) = match self {
            Self::Own => (format!("custom game:{} figures:", self.key()), '='),
            _ => (format!("{} ", self.key()), ':'),
        };
        let options =
            self.options(dice).into_iter().map(|(name, value)| format!("{name}{mark}{value}"));
        format!("/submit {start}{}", options.collect::<Vec<_>>().join(" "))
    }
}

/// One server's runs of one game.
#[derive(Clone, Copy)]
pub struct Population {
    pub game: Game,
    pub runs: u64,
}

impl Population {
    pub fn new(bench: Bench, game: Game, runs: u64) -> Self {
        Self { game, runs: runs / bench.shrink }
    }

    pub fn players(self) -> u64 {
        self.runs / RUNS_PER_PLAYER
    }

    pub fn player_id(self, dice: &mut Dice) -> u64 {
        300_000_000_000_000_001 + dice.roll(0..self.players()) * 10
    }

    pub fn member(self, site: &Site, dice: &mut Dice) -> Member {
        let id = self.player_id(dice);
        site.discord.member(&name(id)).with_id(id)
    }

    /// The runs as CSV: players in no order, and dates in order over the past year.
    pub fn write_sheet(self, mut dice: Dice, mut sheet: impl Write) -> io::Result<()> {
        let columns: Vec<_> = self.game.options(&mut dice).iter().map(|option| option.0).collect();
        writeln!(sheet, "player,player_id,game,date,{}", columns.join(","))?;
        let now = Timestamp::now();
        for still_to_come in (1..=self.runs).rev() {
            let age = SignedDuration::from_secs((still_to_come * 365 * 86_400 / self.runs) as i64);
            let (id, date) = (self.player_id(&mut dice), (now - age).strftime("%F %T"));
            write!(sheet, "{},{id},{},{date}", name(id), self.game.key())?;
            for (_, value) in self.game.options(&mut dice) {
                write!(sheet, ",{value}")?;
            }
            writeln!(sheet)?;
        }
        sheet.flush()
    }
}

fn name(id: u64) -> String {
    format!("Player {}", id % 10_000_000 / 10)
}
