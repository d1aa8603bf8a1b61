//! The fields that only milestones have. The archive stores those that aren't computed.

use crate::games::dcss::facts::{A_BRANCH, A_GOD, A_PLACE, as_logged};
use crate::games::dcss::grouping;
use crate::games::dcss::milestone::{self, VERBS};
use crate::scoring::{Datum, Fact, Sort};

const A_VERB: Sort = Sort::Known {
    usual: || VERBS.map(|(verb, _)| verb.to_owned()).into(),
    read: milestone::known_verb,
};

fn texts<const N: usize>(values: &[Option<Datum>]) -> [&str; N] {
    std::array::from_fn(|index| values[index].as_ref().and_then(Datum::text).unwrap_or_default())
}

/// `shared` has the facts that games have too.
pub fn of(shared: &[Fact]) -> Vec<Fact> {
    let find = |name| shared.iter().find(|fact| fact.name == name).expect("a fact of DCSS").clone();
    let [kind, sentence, came_from] =
        ["logged type", "milestone", "logged oplace"].map(|name| Fact::plain(name, Sort::Text));
    let verb = Fact::computed("verb", A_VERB, [kind.clone(), sentence.clone()], |values| {
        let [kind, sentence] = texts(values);
        Some(Datum::Text(milestone::verb(kind, sentence)))
    });
    let oplace = Fact::computed("oplace", A_PLACE, [came_from, find("place")], |values| {
        let place = texts::<2>(values).into_iter().find(|place| !place.is_empty())?;
        Some(Datum::Text(grouping::place(place)))
    });
    let parts = [kind, sentence.clone(), find("place"), oplace.clone(), find("god")];
    let noun = Fact::computed("noun", Sort::Monster, parts, |values| {
        let [kind, sentence, place, oplace, god] = texts(values);
        Some(Datum::Text(milestone::noun(kind, sentence, [place, oplace, god])))
    });
    let time = Fact::plain("time", Sort::Moment);
    // `rune=golden` is `verb=rune noun=golden`.
    let nouns = VERBS.map(|(verb, help)| {
        let (sort, label) = match verb.split('.').next() {
            Some("uniq") => (Sort::Monster, verb.replace("uniq", "unique")),
            Some("br") => (A_BRANCH, help.replace(" a branch", "")),
            Some("god") => (A_GOD, help.replace(" a god's", "").replace(" a god", "")),
            _ if verb == "abyss.enter" => (Sort::Monster, "cast into the Abyss by".to_owned()),
            _ => (Sort::Text, verb.to_owned()),
        };
        let mut fact = noun.mapped(verb, sort, str::to_owned).labelled(label).explained(help);
        fact.implies = Some(format!("verb={verb}").into());
        fact
    });
    let own = [
        verb.also(&["type"]).labelled("kind").explained("the kind of milestone, such as rune"),
        noun.labelled("subject").explained("its unique, rune, branch or god"),
        sentence.explained("its whole sentence"),
        oplace.labelled("came from").explained("where the player came from"),
        as_logged("rtime", &time),
        time.explained("when it was reached"),
    ];
    own.into_iter().chain(nouns).collect()
}
