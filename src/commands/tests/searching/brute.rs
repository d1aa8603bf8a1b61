//! Made-up games, random questions about them, and their answers by brute force.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use rust_decimal::Decimal;

use crate::query::{Answer, Group, Totals};
use crate::scoring::Datum;

pub const NAMES: [&str; 3] = ["Ann", "Bo", "Cy"];
/// As logged, and as they count.
const SPECIES: [(&str, &str); 4] = [
    ("Minotaur", "Minotaur"),
    ("Kenku", "Tengu"),
    ("Tengu", "Tengu"),
    ("Red Draconian", "Draconian"),
];
const KILLERS: [(&str, &str); 5] = [
    ("Sigmund", "Sigmund"),
    ("an orc priest", "an orc priest"),
    ("a five-headed hydra", "a hydra"),
    ("a six-headed hydra", "a hydra"),
    ("Bo's ghost", "a player ghost"),
];

pub struct Made {
    /// Games end a minute apart, in this order.
    pub minute: i64,
    pub name: &'static str,
    pub species: (&'static str, &'static str),
    pub god: Option<&'static str>,
    pub ending: &'static str,
    pub killer: Option<(&'static str, &'static str)>,
    pub place: &'static str,
    pub minor: u8,
    pub level: i64,
    /// No two are equal.
    pub score: i64,
    pub kills: Option<i64>,
    pub armour: i64,
}

impl Made {
    pub fn new(dice: &mut Rng, minute: i64) -> Self {
        let ending =
            dice.choice(["winning", "winning", "mon", "beam", "quitting", "leaving"]).unwrap();
        // A few games stand out, so that most batches have no match for some terms.
        let is_rare = minute % 499 == 7;
        Self {
            minute,
            name: dice.choice(NAMES).unwrap(),
            species: dice.choice(SPECIES).unwrap(),
            god: dice.choice([None, Some("Trog"), Some("Xom"), Some("Okawaru")]).unwrap(),
            killer: dice.choice(KILLERS).filter(|_| ["mon", "beam"].contains(&ending)),
            ending,
            place: if is_rare { "Tomb:3" } else { dice.choice(["D:3", "D:10", "Lair:2"]).unwrap() },
            minor: dice.choice([9, 10, 32, 33, 34]).unwrap(),
            level: dice.i64(1..=27),
            score: dice.i64(1..900) * 10_000 + minute,
            kills: dice.bool().then(|| dice.i64(0..50)),
            armour: dice.i64(0..40),
        }
    }

    pub fn line(&self) -> String {
        let Self { name, ending, minor, level, score, minute, armour, .. } = self;
        let optional = [
            self.god.map(|god| format!("god={god}:")),
            self.killer.map(|(killer, _)| format!("killer={killer}:")),
            self.kills.map(|kills| format!("kills={kills}:")),
        ];
        format!(
            "v=0.{minor}.1:lv=0.1:name={name}:race={}:cls=Fighter:xl={level}:place={}:{}urune=3:\
             dur={}:turn=60000:sc={score}:ktyp={ending}:ac={armour}:start={}:end=20260004{:02}{:02}00S\n",
            self.species.0,
            self.place().replace(':', "::"),
            String::from_iter(optional.into_iter().flatten()),
            1_000 + minute,
            self.start(),
            minute / 60,
            minute % 60,
        )
    }

    pub fn won(&self) -> bool {
        self.ending == "winning"
    }

    pub fn start(&self) -> String {
        format!("20260003{:02}{:02}00S", self.minute / 60, self.minute % 60)
    }

    pub fn place(&self) -> &str {
        if ["winning", "leaving"].contains(&self.ending) { "D:$" } else { self.place }
    }

    pub fn is_in(&self, place: &str) -> bool {
        self.place().starts_with(place)
    }
}

pub type Term = (&'static str, fn(&Made) -> bool);
pub const TERMS: [Term; 37] = [
    ("won", Made::won),
    ("!won", |game| !game.won()),
    ("won=no", |game| !game.won()),
    ("!boring", |game| !["quitting", "leaving"].contains(&game.ending)),
    ("splat", |game| game.level >= 17 && !game.won()),
    ("ktyp=beam", |game| game.ending == "beam"),
    ("Te", |game| game.species.1 == "Tengu"),
    ("DrFi", |game| game.species.1 == "Draconian"),
    ("!Na", |_| true),
    ("xom|trog", |game| matches!(game.god, Some("Xom" | "Trog"))),
    ("god!=Xom", |game| game.god != Some("Xom")),
    ("god=", |game| game.god.is_none()),
    ("oka|xl>20", |game| game.god == Some("Okawaru") || game.level > 20),
    ("killer=orc_priest", |game| game.killer.is_some_and(|it| it.0 == "an orc priest")),
    ("killer=~hydra", |game| game.killer.is_some_and(|it| it.1 == "a hydra")),
    ("killer!~a_s?x*", |game| game.killer.is_none_or(|it| it.0 != "a six-headed hydra")),
    ("killer=~%", |_| false),
    ("ckiller=player_ghost", |game| game.killer.is_some_and(|it| it.0 == "Bo's ghost")),
    ("Lair", |game| game.is_in("Lair")),
    ("!D:10", |game| !game.is_in("D:10")),
    ("recent", |game| game.minor >= 33),
    ("cv<0.32", |game| game.minor < 32),
    ("!kills<25", |game| game.kills >= Some(25)),
    ("end>=2026-01-04_01:00 name=ann|BO", |game| game.minute >= 60 && game.name != "Cy"),
    ("Tomb", |game| game.is_in("Tomb")),
    ("dur=1700|dur<=1001", |game| game.minute == 700 || game.minute <= 1),
    ("name!=ann xl>=27", |game| game.name != "Ann" && game.level == 27),
    ("D", |game| game.is_in("D:")),
    ("ac>=30", |game| game.armour >= 30),
    ("${ac+xl*2}<40", |game| game.armour + game.level * 2 < 40),
    ("ac<xl", |game| game.armour < game.level),
    ("sp=red_draconian", |game| game.species.0 == "Red Draconian"),
    ("killer=uniq", |game| game.killer.is_some_and(|it| it.0 == "Sigmund")),
    ("killer~~^a_(five|six)-", |game| game.killer.is_some_and(|it| it.1 == "a hydra")),
    ("ikiller|ckiller=quitting|sigmund", |game| {
        game.ending == "quitting" || game.killer.is_some_and(|it| it.0 == "Sigmund")
    }),
    ("(( won xl<9 || !trog ac=0 ))", |game| {
        game.won() && game.level < 9 || game.god != Some("Trog") && game.armour == 0
    }),
    ("nhour(end)=3", |game| game.minute / 60 == 3),
];

type Key = (&'static str, fn(&Made) -> Option<&'static str>);
const KEYS: [Key; 5] = [
    ("name", |game| Some(game.name)),
    ("god", |game| game.god),
    ("species", |game| Some(game.species.0)),
    ("crace", |game| Some(game.species.1)),
    ("ckiller", |game| Some(game.killer.map_or(game.ending, |killer| killer.1))),
];

fn totals(games: &[&Made], share: Option<Term>, has_values: bool) -> Totals {
    let kills: i64 = games.iter().filter_map(|game| game.kills).sum();
    let mean = Decimal::from(kills).checked_div(games.len().into());
    let mut sums = Vec::from_iter(games.iter().map(|game| game.armour + game.level));
    sums.sort_unstable();
    let middle = |upper| Decimal::from(upper + sums[(sums.len() - 1) / 2]) / Decimal::TWO;
    let values = [
        mean.map(Datum::Number),
        sums.get(sums.len() / 2).map(middle).map(Datum::Number),
        games.iter().map(|game| game.level).max().map(Datum::whole),
        Some(Datum::whole(BTreeSet::from_iter(games.iter().filter_map(|it| it.god)).len() as i64)),
    ];
    Totals {
        count: games.len() as i64,
        matching: games.iter().filter(|game| share.is_some_and(|(_, test)| test(game))).count()
            as i64,
        values: if has_values { values.into() } else { Vec::new() },
    }
}

/// An innermost group needs more than `fewest` games, or it counts for no outer group either.
fn groups(
    games: &[&Made],
    keys: &[Key],
    fewest: i64,
    totals: &dyn Fn(&[&Made]) -> Totals,
) -> Vec<Group> {
    let Some(((_, key), inner)) = keys.split_first() else { return Vec::new() };
    let mut by_key: BTreeMap<_, Vec<&Made>> = BTreeMap::new();
    for game in games {
        by_key.entry((key(game).map(str::to_lowercase), key(game))).or_default().push(game);
    }
    let group = |((_, key), games): ((_, Option<&str>), Vec<&Made>)| {
        let (listed, mut totals) = (groups(&games, inner, fewest, totals), totals(&games));
        if !inner.is_empty() {
            totals.count = listed.iter().map(|group| group.totals.count).sum();
            totals.matching = listed.iter().map(|group| group.totals.matching).sum();
        }
        Group {
            key: key.map(|key| Datum::Text(key.to_owned())),
            totals,
            groups: listed.len() as i64,
            listed,
        }
    };
    let mut listed =
        Vec::from_iter(by_key.into_iter().map(group).filter(|it| it.totals.count > fewest));
    listed.sort_by_key(|Group { totals, .. }| Reverse((totals.matching, totals.count)));
    listed
}

/// What to show of games in their stored order, and the answer. A game is known by its score.
pub fn ask(dice: &mut Rng, mut games: Vec<&Made>) -> (String, Answer<i64>) {
    let count = games.len() as i64;
    let share =
        dice.choice([TERMS[0], TERMS[0], TERMS[9], TERMS[22]]).filter(|_| dice.u8(..3) == 0);
    let has_values = share.is_none() && dice.bool();
    let values = if has_values { "x=avg(kills), median(ac+xl),max(xl),cdist(god)" } else { "" };
    let ratio = share.map(|(text, _)| format!("/ {text}")).unwrap_or_default();
    match dice.u8(..3) {
        0 => {
            let order = dice.choice(["", "max=sc", "min=sc", "max=xl", "min=cv"]).unwrap();
            // Among equals, the game that was stored first ranks first, and so is last here.
            games.reverse();
            games.sort_by_key(|game| match order {
                "max=sc" => game.score,
                "min=sc" => -game.score,
                "max=xl" => game.level,
                "min=cv" => -i64::from(game.minor),
                _ => game.minute,
            });
            let index = dice.choice([-1, -2, -30, -400, 1, 3, 300]).unwrap();
            let position = usize::try_from(if index < 0 { count + index } else { index - 1 });
            let game = position.ok().and_then(|at| games.get(at)).map(|game| game.score);
            (format!("{order} {index}"), Answer::Game { count, game })
        }
        1 if has_values || share.is_some() => {
            (format!("{values} {ratio}"), Answer::Totals(totals(&games, share, has_values)))
        }
        _ => {
            let (mut keys, fewest) = (KEYS.to_vec(), dice.choice([0, 0, 6]).unwrap());
            dice.shuffle(&mut keys);
            keys.truncate(dice.usize(1..=3));
            let listed = groups(&games, &keys, fewest, &|games| totals(games, share, has_values));
            let count = listed.iter().map(|group| group.totals.count).sum();
            let by = Vec::from_iter(keys.iter().map(|(name, _)| *name)).join(",");
            let answer = Answer::Groups { count, groups: listed.len() as i64, listed };
            (format!("s={by} {values} {ratio} ?: den.N>{fewest}"), answer)
        }
    }
}
