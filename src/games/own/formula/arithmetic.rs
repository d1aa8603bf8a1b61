//! What a formula comes to. Every step is checked, so no input can panic or take long.

use std::cmp::Ordering;

use rust_decimal::prelude::{FromPrimitive, ToPrimitive};
use rust_decimal::{Decimal, RoundingStrategy};

use super::syntax::{Factor, Function, Node, Shape, Term};
use crate::scoring::Stats;

/// A quotient has 28 digits, so `1/3*3` is a hair under 1. Whatever depends on which side of a
/// value it falls first rounds it to this many places.
const SURE_PLACES: u32 = 12;
/// A root is seldom a decimal at all.
const DIGITS_OF_A_ROOT: u32 = 12;

/// The part of a formula that has no value.
#[derive(Debug, Clone, Copy)]
pub struct Failure<'a> {
    pub node: &'a Node,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    ZeroDivisor,
    TooLarge,
    NegativeRoot,
    OddPlaces,
}

/// A half goes away from zero, as people round.
pub fn round(number: Decimal, places: u32) -> Decimal {
    sure(number).round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero)
}

fn sure(number: Decimal) -> Decimal {
    number.round_dp(SURE_PLACES)
}

impl Term {
    pub fn value<'a>(&'a self, run: &Stats) -> Result<Decimal, Failure<'a>> {
        self.node.value(run).map(|value| if self.subtracted { -value } else { value })
    }
}

impl Node {
    /// A figure that the run lacks is 0.
    pub fn value<'a>(&'a self, run: &Stats) -> Result<Decimal, Failure<'a>> {
        let too_large = self.fails(Cause::TooLarge);
        match &self.shape {
            Shape::Number(number) => Ok(*number),
            Shape::Name(name) => Ok(run.value(name).and_then(|it| it.number()).unwrap_or_default()),
            Shape::Negated(inner) => Ok(-inner.value(run)?),
            Shape::Sum(terms) => terms.iter().try_fold(Decimal::ZERO, |sum, term| {
                sum.checked_add(term.value(run)?).ok_or(too_large)
            }),
            Shape::Product(first, rest) => {
                rest.iter().try_fold(first.value(run)?, |product, (factor, node)| {
                    match (factor, node.value(run)?) {
                        (Factor::Times, by) => product.checked_mul(by).ok_or(too_large),
                        (Factor::Over, by) if by.is_zero() => Err(node.fails(Cause::ZeroDivisor)),
                        (Factor::Over, by) => product.checked_div(by).ok_or(too_large),
                    }
                })
            }
            Shape::Comparison(left, [less, equal, greater], right) => {
                let holds = match sure(left.value(run)?).cmp(&sure(right.value(run)?)) {
                    Ordering::Less => less,
                    Ordering::Equal => equal,
                    Ordering::Greater => greater,
                };
                Ok(i64::from(*holds).into())
            }
            Shape::Call(function, arguments) => self.call(*function, arguments, run),
        }
    }

    /// The number of arguments was checked when the formula was read.
    fn call<'a>(
        &'a self,
        function: Function,
        arguments: &'a [Node],
        run: &Stats,
    ) -> Result<Decimal, Failure<'a>> {
        let (first, others) = (arguments[0].value(run)?, &arguments[1..]);
        match function {
            // Only the branch that is taken is worked out, so a test can guard a division.
            Function::If => others[usize::from(sure(first).is_zero())].value(run),
            Function::Min => others.iter().try_fold(first, |min, it| Ok(min.min(it.value(run)?))),
            Function::Max => others.iter().try_fold(first, |max, it| Ok(max.max(it.value(run)?))),
            Function::Floor => Ok(sure(first).floor()),
            Function::Round => {
                let Some(given) = others.first() else { return Ok(round(first, 0)) };
                let places = Some(given.value(run)?).filter(Decimal::is_integer);
                let places = places.and_then(|it| it.to_u32()).filter(|&it| it <= SURE_PLACES);
                Ok(round(first, places.ok_or(given.fails(Cause::OddPlaces))?))
            }
            Function::Pow => power(first, others[0].value(run)?).map_err(|cause| match cause {
                Cause::ZeroDivisor | Cause::NegativeRoot => arguments[0].fails(cause),
                _ => self.fails(cause),
            }),
        }
    }

    pub fn fails(&self, cause: Cause) -> Failure<'_> {
        Failure { node: self, cause }
    }
}

fn power(base: Decimal, exponent: Decimal) -> Result<Decimal, Cause> {
    let whole = Some(sure(exponent)).filter(Decimal::is_integer);
    let power = match whole {
        _ if base.is_zero() && exponent < Decimal::ZERO => return Err(Cause::ZeroDivisor),
        None if base < Decimal::ZERO => return Err(Cause::NegativeRoot),
        None => root(base, exponent),
        Some(whole) if whole < Decimal::ZERO => {
            Decimal::ONE.checked_div(base).and_then(|base| by_squaring(base, -whole))
        }
        Some(whole) => by_squaring(base, whole),
    };
    power.ok_or(Cause::TooLarge)
}

fn by_squaring(base: Decimal, times: Decimal) -> Option<Decimal> {
    let times = times.abs().to_u32()?;
    (0..u32::BITS - times.leading_zeros()).rev().try_fold(Decimal::ONE, |power, bit| {
        let square = power.checked_mul(power)?;
        if times >> bit & 1 == 1 { square.checked_mul(base) } else { Some(square) }
    })
}

/// Rounded, so that the root of a square is whole.
fn root(base: Decimal, exponent: Decimal) -> Option<Decimal> {
    let root = Decimal::from_f64(base.to_f64()?.powf(exponent.to_f64()?))?;
    let digits = root.mantissa().unsigned_abs().checked_ilog10().map_or(0, |log| log + 1);
    Some(root.round_dp((root.scale() + DIGITS_OF_A_ROOT).saturating_sub(digits)))
}
