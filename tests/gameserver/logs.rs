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
