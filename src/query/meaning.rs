//! What terms mean in one game: keywords, alternatives, groups and negation.

use super::comparing::{Meaning, compare, opposite};
use super::condition::{Condition, Conditions};
use super::phrases::join_words;
use super::syntax::{self, Atom, HAVING, OR, RATIO, Shape, Term};
use super::vocabulary::{Vocabulary, unknown};
use super::{SHOWING, expression};
use crate::error::{Refusal, refuse};
use crate::scoring::{Fact, Game, Keyword, Kind, OF_THE_GAME, Sort};
use crate::text::markdown::quote;

impl Conditions {
    pub fn parse(game: &Game, typed: &str) -> Result<Self, Refusal> {
        let (vocabulary, text) = (Vocabulary::of(game), syntax::tidy(typed)?);
        let terms = syntax::terms(&text)?;
        let is_for_a_lookup = |term: &&Term| match term.plain() {
            Some(Shape::Comparison { field, .. }) => {
                SHOWING.contains(&&*field.to_lowercase()) && vocabulary.find(field).is_none()
            }
            _ => term.word().is_some_and(|word| [RATIO, HAVING].contains(&word)),
        };
        if let Some(term) = terms.iter().find(is_for_a_lookup) {
            let typed = quote(&term.text());
            return refuse(format!("{typed} is for `/lookup`. Only conditions go here."));
        }
        let mut conditions = Self { text, ..Self::default() };
        conditions.add(&vocabulary, &terms)?;
        Ok(conditions)
    }

    pub(super) fn add(&mut self, vocabulary: &Vocabulary, terms: &[Term]) -> Result<(), Refusal> {
        for meaning in each(vocabulary, terms)? {
            let phrase = phrase(&meaning);
            if !phrase.is_empty() && !self.phrases.contains(&phrase) {
                self.phrases.push(phrase);
            }
            self.push(meaning.condition);
        }
        Ok(())
    }
}

fn phrase(Meaning { label, words, .. }: &Meaning) -> String {
    format!("{label} {words}").trim().to_owned()
}

/// What must all hold. With `||` among the terms, that is one thing.
fn each(vocabulary: &Vocabulary, terms: &[Term]) -> Result<Vec<Meaning>, Refusal> {
    let sides = Vec::from_iter(terms.split(|term| term.word() == Some(OR)));
    if let [terms] = sides[..] {
        let terms = join_words(vocabulary, terms, |word| is_unknown(vocabulary, word));
        let mut all = Vec::new();
        for term in &terms {
            match term.plain() {
                Some(Shape::Group(inner)) => all.extend(each(vocabulary, inner)?),
                _ => all.push(of_term(vocabulary, term)?),
            }
        }
        return Ok(all);
    }
    if sides.iter().any(|side| side.is_empty()) {
        return refuse("`||` needs conditions on both sides, such as `won || xl=27`.");
    }
    let sides = sides.iter().map(|side| each(vocabulary, side).map(both));
    Ok(vec![either(sides.collect::<Result<_, _>>()?)])
}

fn of_term(vocabulary: &Vocabulary, term: &Term) -> Result<Meaning, Refusal> {
    let (first, others) = (&term.atoms[0], &term.atoms[1..]);
    let is_word = matches!(first.shape, Shape::Word(_));
    if first.negated
        && is_word
        && !first.text.starts_with('@')
        && others.iter().any(|it| !it.negated)
    {
        return refuse(format!(
            "{} could mean two things. For neither, write `!(a|b)`; otherwise write `b|!a`.",
            quote(&term.text())
        ));
    }
    // In `@Ann|Bo` all are names, and in `killer|ikiller=Mara` the comparison is of both fields.
    let words = || term.atoms.iter().map(|atom| atom.text.as_str());
    if is_word && first.text.starts_with('@') && others.iter().all(is_plain_word) {
        let names = Vec::from_iter(words().map(str::to_owned));
        return Ok(negated_if(first.negated, of_comparison(vocabulary, "name", "=", &names)?));
    }
    let is_field = |atom: &Atom| {
        let fact = vocabulary.find(&atom.text).filter(|_| is_plain_word(atom));
        fact.is_some_and(|fact| !matches!(fact.sort, Sort::Flag) && fact.implies.is_none())
    };
    let fields = term.atoms.iter().take_while(|atom| is_field(atom)).count();
    let mut alternatives = Vec::new();
    for (index, atom) in term.atoms.iter().enumerate() {
        alternatives.push(match term.atoms.get(fields).map(|atom| &atom.shape) {
            Some(Shape::Comparison { operator, values, .. }) if index < fields => {
                of_comparison(vocabulary, &atom.text, operator, values)?
            }
            _ => negated_if(atom.negated, of_shape(vocabulary, &atom.shape)?),
        });
    }
    Ok(either(alternatives))
}

fn is_plain_word(atom: &Atom) -> bool {
    !atom.negated && matches!(atom.shape, Shape::Word(_))
}

fn of_shape(vocabulary: &Vocabulary, shape: &Shape) -> Result<Meaning, Refusal> {
    match shape {
        Shape::Word(word) => keyword(vocabulary, word),
        Shape::Group(terms) => each(vocabulary, terms).map(both),
        // In `map&kmap!=`, it must be true of both.
        Shape::Comparison { field, operator, values } => {
            let each = field.split('&').map(|it| of_comparison(vocabulary, it, operator, values));
            each.collect::<Result<_, _>>().map(both)
        }
    }
}

fn of_comparison(
    vocabulary: &Vocabulary,
    field: &str,
    operator: &str,
    values: &[String],
) -> Result<Meaning, Refusal> {
    let (fact, positive) = (expression::read(vocabulary, field)?, opposite(operator));
    let one = |value: &String| of_value(vocabulary, &fact, positive.unwrap_or(operator), value);
    let alternatives = values.iter().map(one).collect::<Result<_, _>>()?;
    let mut meaning = negated_if(positive.is_some(), either(alternatives));
    if let Some(implied) = &fact.implies {
        let implied = of_text(vocabulary, implied)?.condition;
        meaning.condition = Condition::All(vec![implied, meaning.condition]);
    }
    Ok(meaning)
}

fn of_value(
    vocabulary: &Vocabulary,
    fact: &Fact,
    operator: &str,
    value: &str,
) -> Result<Meaning, Refusal> {
    let of_the_game = fact.name.strip_prefix(OF_THE_GAME);
    if fact.is_called("name") && operator == "=" && value.starts_with(['@', ':', '*']) {
        return match value.trim_start_matches(['@', ':']) {
            "*" => Ok(both(Vec::new())),
            "." | "" => refuse("For your own games, start the query with `.`"),
            name => compare(vocabulary, fact, operator, name),
        };
    }
    match (vocabulary.jargon.rewrite)(of_the_game.unwrap_or(&fact.name), operator, value) {
        Some(meant) if of_the_game.is_some() => expand(&vocabulary.of_the_game(), meant),
        Some(meant) => expand(vocabulary, meant),
        None => compare(vocabulary, fact, operator, value),
    }
}

fn of_text(vocabulary: &Vocabulary, conditions: &str) -> Result<Meaning, Refusal> {
    each(vocabulary, &syntax::any_number_of_terms(conditions)?).map(both)
}

fn expand(vocabulary: &Vocabulary, keyword: Keyword) -> Result<Meaning, Refusal> {
    let meaning = of_text(vocabulary, &keyword.conditions)?;
    Ok(match keyword.words {
        Some(words) => Meaning { label: String::new(), words, ..meaning },
        None => meaning,
    })
}

fn both(mut parts: Vec<Meaning>) -> Meaning {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    let phrases = Vec::from_iter(parts.iter().map(phrase));
    let words = if parts.is_empty() { String::new() } else { format!("({})", phrases.join(", ")) };
    let condition = Condition::All(parts.into_iter().map(|part| part.condition).collect());
    Meaning { condition, label: String::new(), words }
}

fn either(alternatives: Vec<Meaning>) -> Meaning {
    let label = alternatives[0].label.clone();
    let (label, phrases): (_, Vec<String>) = match alternatives.iter().all(|it| it.label == label) {
        true => (label, alternatives.iter().map(|it| it.words.clone()).collect()),
        false => (String::new(), alternatives.iter().map(phrase).collect()),
    };
    let condition = Condition::any(alternatives.into_iter().map(|it| it.condition).collect());
    Meaning { condition, label, words: phrases.join(" or ") }
}

fn negated_if(negated: bool, meaning: Meaning) -> Meaning {
    if !negated {
        return meaning;
    }
    let words = match meaning.words.as_str() {
        "none" => "any".to_owned(),
        "any" => "none".to_owned(),
        words if words.contains(" or ") && !words.contains('(') => {
            format!("neither {}", words.replace(" or ", " nor "))
        }
        words => words.strip_prefix("not ").map_or(format!("not {words}"), str::to_owned),
    };
    Meaning { condition: meaning.condition.negated(), words, ..meaning }
}

/// Whether it is no keyword, not even one that is refused for having two meanings.
pub(super) fn is_unknown(vocabulary: &Vocabulary, word: &str) -> bool {
    matches!((vocabulary.jargon.keyword)(word, vocabulary.rows), Ok(None))
        && keyword(vocabulary, word).is_err()
}

fn keyword(vocabulary: &Vocabulary, word: &str) -> Result<Meaning, Refusal> {
    if word.starts_with(['@', ':', '*']) {
        return of_comparison(vocabulary, "name", "=", &[word.to_owned()]);
    }
    if let Some(comparison) = expression::inside_braces(word) {
        return of_arithmetic(vocabulary, comparison);
    }
    if let Some(meant) = (vocabulary.jargon.keyword)(word, vocabulary.rows)? {
        return expand(vocabulary, meant);
    }
    match vocabulary.find(word) {
        Some(Fact { implies: Some(implied), .. }) => return of_text(vocabulary, implied),
        Some(fact @ Fact { sort: Sort::Flag, .. }) => {
            let condition = compare(vocabulary, fact, "=", "yes")?.condition;
            return Ok(Meaning { condition, label: String::new(), words: fact.label.to_string() });
        }
        Some(fact) if fact.sort.is_number() => {
            return refuse(format!("`{word}` needs a comparison, such as `{word}>…`."));
        }
        // As in Sequell, a text's name asks that there is one.
        Some(fact) => return Ok(negated_if(true, compare(vocabulary, fact, "=", "")?)),
        None => {}
    }
    let has_it = |fact: &&Fact| matches!(fact.sort, Sort::Choice(all) if Kind::Choice(all).read(word).is_ok());
    match vocabulary.facts.iter().find(has_it) {
        Some(fact) => compare(vocabulary, fact, "=", word),
        None => Err(unknown(
            word,
            "a keyword",
            vocabulary.keywords(),
            "Name its field, as in `killer=adder` or `name=Ann`. Autocomplete lists the fields.",
        )),
    }
}

/// A whole comparison in braces: `${hp < mhp / 2}`.
fn of_arithmetic(vocabulary: &Vocabulary, text: &str) -> Result<Meaning, Refusal> {
    let is_a_sign = |character| "<>=!".contains(character);
    let Some((left, rest)) = text.find(is_a_sign).map(|at| text.split_at(at)) else {
        return refuse("Arithmetic needs a comparison, such as `${ac+ev}>50`.");
    };
    let right = rest.trim_start_matches(is_a_sign);
    match &rest[..rest.len() - right.len()] {
        operator @ ("<" | "<=" | "=" | "!=" | ">=" | ">") => {
            of_comparison(vocabulary, left.trim(), operator, &[format!("${{{}}}", right.trim())])
        }
        operator => refuse(format!("{} is no operator. Use = != < > <= >=", quote(operator))),
    }
}
