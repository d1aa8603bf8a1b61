//! Short log lines, for tests that count games.

use super::made_up::stamp;

/// The state of a player's game of that number, which begins that many hours into February 2026.
fn game(name: &str, number: u64) -> (String, u64) {
    let start = 1_769_904_000 + number * 3_600;
    let state = format!(
        "v=0.34.1:lv=0.1:name={name}:race=Minotaur:cls=Fighter:char=MiFi:xl=3:place=D::2:start={}:dur=600",
        stamp(start)
    );
    (state, start)
}

/// The game lasts ten minutes.
pub fn death(name: &str, number: u64) -> String {
    let (state, start) = game(name, number);
    format!("{state}:turn=900:sc=40:ktyp=mon:killer=Sigmund:end={}\n", stamp(start + 600))
}

/// A milestone of the game that [`death`] ends, at a turn below 600.
pub fn milestone(name: &str, number: u64, turn: u64) -> String {
    let (state, start) = game(name, number);
    format!("{state}:turn={turn}:time={}:type=uniq:milestone=killed Ijyb.\n", stamp(start + turn))
}

/// A whole game of ten minutes that gets further for a greater `reach`: its milestones, and its line.
pub fn journey(name: &str, start: u64, reach: u64) -> (String, String) {
    let steps = [
        "place=D::1:type=begin:milestone=began the quest for the Orb.",
        "place=D::2:type=uniq:milestone=killed Ijyb.",
        "place=D::8:type=god.maxpiety:milestone=became the Champion of Trog.",
        "place=Lair::1:type=br.enter:milestone=entered the Lair of Beasts.",
        "place=Lair::5:type=br.end:milestone=reached level 5 of the Lair of Beasts.",
    ];
    let state = |turn: u64| {
        let (level, start) = (1 + turn / 2_000, stamp(start));
        format!(
            "v=0.34.1:lv=0.1:name={name}:race=Minotaur:cls=Fighter:char=MiFi:xl={level}:\
             start={start}:dur=600:turn={turn}"
        )
    };
    let reached = (0..=reach % 5).zip(steps).map(|(nth, step)| {
        format!("{}:time={}:{step}\n", state(nth * 5_000), stamp(start + nth * 100))
    });
    let (last, end) = (state(reach % 5 * 5_000 + 900), stamp(start + 600));
    let line = format!("{last}:place=D::2:sc={reach}:ktyp=mon:killer=Sigmund:end={end}\n");
    (reached.collect(), line)
}

/// The same game as [`death`]'s, won with three runes.
pub fn win(name: &str, number: u64) -> String {
    let won = "turn=49999:sc=2130000:urune=3:ktyp=winning";
    death(name, number)
        .replace("turn=900:sc=40:ktyp=mon:killer=Sigmund", won)
        .replace("xl=3", "xl=27")
}
