//! Made-up logfile lines, the same every time. The tests and the benchmark use them too.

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

/// A source's games, in the order of their ends. One in a hundred is a win.
pub struct Logs {
    dice: Rng,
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
            release,
            players: games / 80 + 1,
            games,
            written: 0,
            words,
        }
    }

    /// The next game, as that player's.
    pub fn game_of(&mut self, name: &str) -> String {
        let Self { dice, release, words, .. } = self;
        // Earlier words come up more often, as favourites do.
        let [species, background, god, unique, monster, kind, branch, verb, title] =
            words.each_ref().map(|list| list[(dice.f64().powi(2) * list.len() as f64) as usize]);
        let ((sp, species), (bg, background)) =
            (species.split_once(' ').unwrap(), background.split_once(' ').unwrap());
        let won = dice.u8(..100) == 0;
        let xl = if won { 27 } else { 1 + (dice.f64().powi(4) * 26.0) as u64 };
        let turn = dice.u64(xl * xl * 40..xl * xl * 160);
        let (dur, aut, gold, kills) = (turn / 4 + 1, turn * 10, dice.u64(..xl * 200), turn / 25);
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
            _ => format!("ktyp=mon:killer={killer}:dam=11:sdam=11:tdam=19:tmsg={verb} {by}"),
        };
        let god =
            if xl > 3 { format!("god={god}:piety={}:", dice.u8(..200)) } else { String::new() };
        let (build, seed) = (self.written * 12 / self.games, dice.u64(..));
        format!(
            "v=0.{release}.1:vlong=0.{release}.1-{build}-g3c5f1d92ab:lv=0.1:vsavrv=Git::0.{release}.0:\
             vsav=34.301:tiles=1:name={name}:race={species}:cls={background}:char={sp}{bg}:xl={xl}:\
             sk=Maces & Flails:sklev={xl}:title={title}:place={br}::{lvl}:br={br}:lvl={lvl}:\
             absdepth={lvl}:hp=-3:mhp=42:mmhp=42:mp=3:mmp=7:bmmp=7:str=19:int=11:dex=12:ac=9:ev=11:sh=0:\
             {god}start={start}:dur={dur}:turn={turn}:aut={aut}:kills={kills}:status=slowed,poisoned:\
             gold={gold}:goldfound={gold}:goldspent=0:scrollsused=4:potionsused=2:sc={sc}:{ending}:\
             end={end}:seed={seed}\n"
        )
    }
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
