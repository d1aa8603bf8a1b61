//! Made-up logfile lines, the same every time. The tests and the benchmark use them too.

use std::fmt::{Display, Write};

use fastrand::Rng;
use jiff::SignedDuration;
use jiff::civil::date;

const SPECIES: &str = "Mi Minotaur,Gr Gargoyle,DE Deep Elf,Ds Demonspawn,Dr Red Draconian,Tr Troll,\
    Na Naga,Op Octopode,Sp Spriggan,Mf Merfolk,Te Tengu,Fo Formicid,Fe Felid,Ko Kobold,Hu Human,\
    Mu Mummy,Dg Demigod,Gn Gnoll,Ba Barachi,VS Vine Stalker,Dj Djinni,On Oni,Co Coglin,\
    MD Mountain Dwarf,At Armataur,Po Poltergeist,Re Revenant";
const BACKGROUNDS: &str = "Fi Fighter,Be Berserker,Gl Gladiator,Mo Monk,Hu Hunter,Cj Conjurer,\
    FE Fire Elementalist,IE Ice Elementalist,AE Air Elementalist,EE Earth Elementalist,\
    Ne Necromancer,Su Summoner,En Enchanter,Wn Wanderer,Wr Warper,Hs Hexslinger,Br Brigand,\
    De Delver,CK Chaos Knight,Ar Artificer,HW Hedge Wizard,Al Alchemist,Re Reaver,\
    Sh Shapeshifter,CA Cinder Acolyte,Fw Forgewright";
const GODS: &str = "Trog,Okawaru,Gozag,Makhleb,Vehumet,Sif Muna,Cheibriados,Ashenzari,Ru,Xom,\
    Kikubaaqudgha,Qazlal,Hepliaklqana,Uskayaw,Wu Jian,Dithmenos,Yredelemnul,Zin,Ignis,Lugonu,\
    Nemelex Xobeh,Fedhas,Elyvilon,Jiyva,Beogh,the Shining One";
const UNIQUES: &str = "Sigmund,Grinder,Ijyb,Jessica,Terence,Natasha,Menkaure,Rupert,Mara,Nikola";
const MONSTERS: &str = "gnoll,kobold,hobgoblin,jackal,centaur,yak,troll,wight,wyvern,killer bee,\
    two-headed ogre,black mamba,death yak,naga,stone giant,lich,six-headed hydra,red draconian";
const KINDS: &str = ", zombie, warrior, skeleton, priest, wizard, knight, simulacrum, sergeant";
const BRANCHES: &str = "Lair,Orc,Swamp,Snake,Shoals,Spider,Vaults,Elf,Depths,Slime,Crypt,Zot";
const TITLES: &str = "Skirmisher,Chopper,Cudgeler,Slasher,Trooper,Sneak,Grappler,Magician,Cleaver,\
    Ruinous,Firebug,Shield-Bearer,Basher,Warrior,Severer,Fencer,Impaler,Sorcerer,Executioner,Slayer";
const VERBS: &str = "slain by,shot by,blasted by,mangled by,poisoned by";
const SKILLS: &str = "Fighting,Axes,Maces & Flails,Spellcasting,Conjurations,Dodging,Armour,Stealth,\
    Polearms,Long Blades,Short Blades,Unarmed Combat,Ranged Weapons,Shields,Fire Magic,Invocations,\
    Ice Magic,Earth Magic,Air Magic,Summonings,Necromancy,Hexes,Evocations,Throwing,Staves";
const STATUSES: &str = "poisoned,slowed,berserk cooldown,confused,flying,hasted,mighty,drained,\
    exhausted,berserking,constricted,corroded,about to teleport,held,paralysed,invisible,marked";
const WEAPONS: &str = "club,dagger,spear,flail,halberd,whip,short sword,hand axe,mace,trident,\
    giant club,scimitar,war axe,glaive,great mace";
const BRANDS: &str = ", of venom, of flaming, of freezing, of electrocution, of draining";
const SPELLS: &str = "magic dart,puff of flame,puff of frost,stone arrow,bolt of fire,iron shot";
const VAULTS: &str = "arrival,temple,ruin,cave,lake,guardroom,maze,shrine,entry,end";

/// A source's games, in the order of their ends. One in a hundred is a win.
pub struct Logs {
    dice: Rng,
    details: Details,
    release: u64,
    players: u64,
    games: u64,
    written: u64,
    /// The lists above, split.
    words: [Vec<&'static str>; 9],
}

impl Logs {
    /// The games fill one half year, and there is a player for every 80 of them.
    pub fn new(seed: u64, release: u64, games: u64) -> Self {
        let lists = [SPECIES, BACKGROUNDS, GODS, UNIQUES, MONSTERS, KINDS, BRANCHES, VERBS, TITLES];
        let words = lists.map(|list| list.split(',').collect());
        Self {
            dice: Rng::with_seed(seed),
            details: Details::new(seed),
            release,
            players: games / 80 + 1,
            games,
            written: 0,
            words,
        }
    }

    /// The next game, as that player's.
    pub fn game_of(&mut self, name: &str) -> String {
        let Self { dice, details, release, words, .. } = self;
        let [species, background, god, unique, monster, kind, branch, verb, title] =
            words.each_ref().map(|list| pick(dice, list));
        let ((sp, species), (bg, background)) =
            (species.split_once(' ').unwrap(), background.split_once(' ').unwrap());
        let won = dice.u8(..100) == 0;
        let xl = if won { 27 } else { 1 + (dice.f64().powi(4) * 26.0) as u64 };
        let turn = dice.u64(xl * xl * 40..xl * xl * 160);
        let (dur, gold, kills) = (turn / 4 + 1, dice.u64(..xl * 200), turn / 25);
        // Three runes are worth 56,250,000,000 ÷ turns.
        let sc = if won {
            dice.u64(800_000..1_000_000) + 56_250_000_000 / turn
        } else {
            dice.u64(..xl.pow(4) + 9)
        };
        self.written += 1;
        let end =
            1_770_000_000 - (34 - *release) * HALF_YEAR + self.written * HALF_YEAR / self.games;
        let (start, end) = (stamp(end - dur), stamp(end));
        let (br, lvl) = if won || xl < 11 { ("D", xl % 11) } else { (branch, dice.u64(1..5)) };
        let killer = match dice.u8(..50) {
            0 => format!("Player{}'s ghost", dice.u64(..self.players)),
            1..=6 => format!("{unique}:killer_flags=unique"),
            _ => format!("a {monster}{kind}"),
        };
        let by = killer.split(':').next().unwrap();
        let ending = match dice.u8(..8) {
            _ if won => {
                "urune=3:nrune=3:ktyp=winning:tmsg=escaped with the Orb and 3 runes!".into()
            }
            0 => "ktyp=quitting:tmsg=quit the game".into(),
            _ => {
                let blow = details.of_a_blow(xl, by, unique);
                format!("ktyp=mon:killer={killer}:{blow}tmsg={verb} {by}")
            }
        };
        let god =
            if xl > 3 { format!("god={god}:piety={}:", dice.u8(..200)) } else { String::new() };
        let (build, seed) = (self.written * 12 / self.games, dice.u64(..));
        let details = details.of_a_character(xl, turn, gold);
        format!(
            "v=0.{release}.1:vlong=0.{release}.1-{build}-g3c5f1d92ab:lv=0.1:vsavrv=Git::0.{release}.0:\
             vsav=34.301:name={name}:race={species}:cls={background}:char={sp}{bg}:xl={xl}:\
             title={title}:place={br}::{lvl}:br={br}:lvl={lvl}:\
             {details}{god}start={start}:dur={dur}:turn={turn}:kills={kills}:gold={gold}:sc={sc}:\
             {ending}:end={end}:seed={seed}\n"
        )
    }
}

/// The fields that only look-ups read. They have their own dice, so adding one changes no game.
struct Details {
    dice: Rng,
    words: [Vec<&'static str>; 6],
}

impl Details {
    fn new(seed: u64) -> Self {
        let lists = [SKILLS, STATUSES, WEAPONS, BRANDS, SPELLS, VAULTS];
        Self { dice: Rng::with_seed(!seed), words: lists.map(|list| list.split(',').collect()) }
    }

    /// Each field ends with a colon. Zeros and empty texts are left out.
    fn of_a_character(&mut self, xl: u64, turn: u64, gold: u64) -> String {
        let Self { dice, words: [skills, statuses, .., vaults] } = self;
        let (mhp, mmp) = (8 + dice.u64(xl * 5..xl * 10), dice.u64(..=xl * 2));
        let (spent, sklev) =
            (dice.u64(..xl * xl * 6) * (xl / 6).min(1), dice.u64(xl..xl + 5).min(27));
        let (won, has_dived) = (xl == 27, xl > 24 && dice.u8(..10) == 0);
        let counts = [
            ("tiles", u64::from(dice.u8(..5) > 0)),
            ("sklev", sklev),
            ("absdepth", dice.u64(xl.div_ceil(2)..=xl)),
            ("mhp", mhp),
            ("mmhp", mhp + dice.u64(..20).saturating_sub(17)),
            ("mp", dice.u64(..=mmp)),
            ("mmp", mmp),
            ("str", dice.u64(4..20 + xl)),
            ("int", dice.u64(4..20 + xl)),
            ("dex", dice.u64(6..16 + xl)),
            ("ac", dice.u64(xl / 2..6 + xl * 2)),
            ("ev", dice.u64(4..14 + xl)),
            ("sh", dice.u64(..12 + xl * 2).saturating_sub(8 + xl)),
            ("aut", dice.u64(turn * 9..turn * 11)),
            ("goldfound", gold + spent),
            ("goldspent", spent),
            ("scrollsused", dice.u64(..xl * 4)),
            ("potionsused", dice.u64(..xl * 3)),
            ("pen", if xl > 3 && dice.u8(..40) == 0 { dice.u64(1..50) } else { 0 }),
            ("igem", if won { dice.u64(..12).saturating_sub(8) } else { 0 }),
            ("zigscompleted", if has_dived { dice.u64(..3) } else { 0 }),
            ("zigdeepest", if has_dived { dice.u64(1..28) } else { 0 }),
        ];
        let hp = if won { dice.i64(1..mhp as i64) } else { -dice.i64(0..3 + xl as i64) };
        let mut fields = String::with_capacity(400);
        let mut add = |key: &str, value: &dyn Display| _ = write!(fields, "{key}={value}:");
        for (key, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            add(key, &count);
        }
        let skill = pick(dice, skills);
        add("hp", &hp);
        add("sk", &skill);
        if sklev >= 15 {
            let more = dice.usize(..=sklev as usize / 5);
            add("fifteenskills", &list(skill, more, dice, skills));
        }
        if sklev == 27 {
            add("maxskills", &list(skill, dice.usize(..3), dice, skills));
        }
        if dice.bool() {
            add("status", &list(pick(dice, statuses), dice.usize(..3), dice, statuses));
        }
        if dice.u8(..4) == 0 {
            add("map", &vault(dice, vaults));
        }
        if dice.u8(..200) == 0 {
            add("explbr", &format_args!("trial_{}", dice.u8(..40)));
        }
        fields
    }

    fn of_a_blow(&mut self, xl: u64, killer: &str, summoner: &str) -> String {
        let Self { dice, words: [.., weapons, brands, spells, vaults] } = self;
        let dam = dice.u64(1..6 + xl * 3);
        let sdam = dam + dice.u64(..xl * 4).saturating_sub(xl * 3);
        let tdam = sdam + dice.u64(..xl * 4).saturating_sub(xl * 2);
        let mut fields = format!("dam={dam}:sdam={sdam}:tdam={tdam}:");
        let mut add = |key: &str, value: &dyn Display| _ = write!(fields, "{key}={value}:");
        if dice.u8(..20) == 0 {
            add("ikiller", &summoner);
            add("kpath", &format_args!("summoned by {summoner}"));
        } else {
            add("ikiller", &killer);
        }
        match dice.u8(..5) {
            0 | 1 => {
                let (weapon, brand) = (pick(dice, weapons), pick(dice, brands));
                add("kaux", &format_args!("a +{} {weapon}{brand}", dice.u64(..=xl / 3)));
            }
            2 => add("kaux", &pick(dice, spells)),
            _ => {}
        }
        if dice.u8(..5) == 0 {
            add("killermap", &vault(dice, vaults));
        }
        if let Some(kind) =
            ["zombie", "skeleton", "simulacrum"].iter().find(|&kind| killer.ends_with(kind))
        {
            add("kmod", &format_args!("a {kind}"));
        }
        fields
    }
}

/// Earlier words come up more often, as favourites do.
fn pick(dice: &mut Rng, words: &[&'static str]) -> &'static str {
    words[(dice.f64().powi(2) * words.len() as f64) as usize]
}

/// The first word and up to that many more, sorted and with commas between.
fn list(first: &str, more: usize, dice: &mut Rng, words: &[&'static str]) -> String {
    let mut chosen = vec![first];
    chosen.extend((0..more).map(|_| pick(dice, words)));
    chosen.sort_unstable();
    chosen.dedup();
    chosen.join(",")
}

/// One of 5,000.
fn vault(dice: &mut Rng, kinds: &[&'static str]) -> String {
    format!("{}_{}", pick(dice, kinds), (dice.f64().powi(2) * 500.0) as u64)
}

const HALF_YEAR: u64 = 183 * 86_400;

impl Iterator for Logs {
    type Item = String;

    /// A few players play most of the games.
    fn next(&mut self) -> Option<String> {
        let player = (self.dice.f64().powi(3) * self.players as f64) as u64;
        // Each release keeps half of the last one's players.
        let name = format!("Player{}", player * 2 + (player % 2) * self.release * 2 * self.players);
        (self.written < self.games).then(|| self.game_of(&name))
    }
}

/// January is month 00.
pub fn stamp(second: u64) -> String {
    let time = date(1970, 1, 1).at(0, 0, 0, 0) + SignedDuration::from_secs(second as i64);
    format!("{}{:02}{}S", time.year(), time.month() - 1, time.strftime("%d%H%M%S"))
}
