//! Built-ins on numbers, their digits and their factors.

use super::arithmetic::{natural, pay_for, pay_for_real};
use super::{Applied, Fault, ListBuilder, require};
use crate::base::limits::Limit;
use crate::base::meter::Meter;
use crate::base::number::{Int, Real};
use crate::language::undefined::{Cause, Operand};
use crate::language::value::Value;

/// The first argument, which must be at least `least`.
pub(super) fn at_least(arguments: &[Value], least: i64) -> Result<&Int, Fault> {
    let number = arguments[0].int();
    let cause = || Cause::ArgumentTooSmall { value: number.clone(), least };
    require(*number >= least.into(), cause).map(|()| number)
}

/// The second argument as a base, which is 2 if there is none.
fn base(arguments: &[Value]) -> Result<Int, Fault> {
    let base = arguments.get(1).map_or(2.into(), |base| base.int().clone());
    require(base > Int::ONE, || Cause::BaseTooSmall(base.clone())).map(|()| base)
}

/// Charges for several passes over a number that is longer than a machine word.
fn pay_if_long(number: &Int, meter: &mut Meter) -> Result<(), Limit> {
    if number.bits() < 64 { Ok(()) } else { (0..8).try_for_each(|_| pay_for(number.bits(), meter)) }
}

pub fn abs(arguments: &[Value], _: &mut Meter) -> Applied {
    Ok(match &arguments[0] {
        Value::Real(real) if real.sign().is_lt() => real.negated().into(),
        Value::Int(number) => number.abs().into(),
        positive => positive.clone(),
    })
}

pub fn floor(arguments: &[Value], meter: &mut Meter) -> Applied {
    let real = arguments[0].real();
    pay_for(real.bits(), meter)?;
    Ok(real.floor().into())
}

pub fn ceil(arguments: &[Value], meter: &mut Meter) -> Applied {
    Ok((-floor(&[arguments[0].real().negated().into()], meter)?.int()).into())
}

pub fn isqrt(arguments: &[Value], meter: &mut Meter) -> Applied {
    pay_if_long(arguments[0].int(), meter)?;
    Ok(at_least(arguments, 0)?.isqrt().into())
}

pub fn sqrt(arguments: &[Value], meter: &mut Meter) -> Applied {
    let number = at_least(arguments, 0)?;
    let root = isqrt(arguments, meter)?;
    if &(root.int() * root.int()) == number {
        return Ok(root);
    }
    let mut outside = Int::ONE;
    let mut radicand = Int::ONE;
    for run in prime_factors(number, meter)?.chunk_by(Int::eq) {
        outside = &outside * &run[0].pow(run.len() as u64 / 2);
        radicand = &radicand * &run[0].pow(run.len() as u64 % 2);
    }
    Ok(Real::new(Int::ZERO, outside, radicand, Int::ONE).into())
}

pub fn indicator(arguments: &[Value], _: &mut Meter) -> Applied {
    Ok(i64::from(arguments[0].is_true()).into())
}

pub fn even(arguments: &[Value], _: &mut Meter) -> Applied {
    Ok(Value::Bool(arguments[0].int().is_even()))
}

pub fn odd(arguments: &[Value], _: &mut Meter) -> Applied {
    Ok(Value::Bool(!arguments[0].int().is_even()))
}

pub fn factorial(arguments: &[Value], meter: &mut Meter) -> Applied {
    let last = at_least(arguments, 0)?.to_u64().ok_or(Limit::NumberSize)?;
    let mut product = Int::ONE;
    for factor in 2..=last {
        product = &product * &factor.into();
        pay_for_step(&product, meter)?;
    }
    Ok(product.into())
}

/// Charges for one pass over a number.
fn pay_for_step(number: &Int, meter: &mut Meter) -> Result<(), Limit> {
    if number.bits() > crate::base::limits::NUMBER_BITS {
        return Err(Limit::NumberSize);
    }
    meter.spend(1 + number.bits() / 16)
}

pub fn binomial(arguments: &[Value], meter: &mut Meter) -> Applied {
    let n = at_least(arguments, 0)?;
    let k = arguments[1].int();
    if k.is_negative() || k > n {
        return Ok(0.into());
    }
    let mut product = Int::ONE;
    for taken in 0..(n - k).min(k.clone()).to_u64().ok_or(Limit::NumberSize)? {
        product = (&product * &(n - &taken.into())).div_floor(&(taken + 1).into());
        pay_for_step(&product, meter)?;
    }
    Ok(product.into())
}

pub fn is_prime(arguments: &[Value], meter: &mut Meter) -> Applied {
    Ok(Value::Bool(primality(arguments[0].int(), meter)?.ok_or(Limit::Primality)?))
}

/// Miller–Rabin with the first 13 primes as bases, which no composite below 2^81 passes.
/// `None` for a larger number that passes.
fn primality(number: &Int, meter: &mut Meter) -> Result<Option<bool>, Limit> {
    const BASES: [i64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    if let Some(small) = number.to_i64().filter(|small| *small < 1 << 24) {
        let divisor = (2..).take_while(|d| d * d <= small).find(|d| small % d == 0);
        meter.spend(divisor.unwrap_or(small.max(0).isqrt()) as u64 / 4)?;
        return Ok(Some(small >= 2 && divisor.is_none()));
    }
    if number.is_negative() || BASES.iter().any(|base| number.mod_floor(&(*base).into()).is_zero())
    {
        return Ok(Some(false));
    }
    let before = number - &Int::ONE;
    let twos = before.multiplicity(&2.into());
    for base in BASES {
        meter.spend((number.bits() / 32 + 1).pow(2).saturating_mul(number.bits()))?;
        let first = Int::from(base).pow_mod(&before.shifted_right(twos), number);
        let squares =
            std::iter::successors(Some(first.clone()), |x| Some((x * x).mod_floor(number)));
        if first != Int::ONE && !squares.take(twos as usize).any(|square| square == before) {
            return Ok(Some(false));
        }
    }
    Ok((number.bits() <= 81).then_some(true))
}

fn prime_factors(number: &Int, meter: &mut Meter) -> Result<Vec<Int>, Limit> {
    let mut rest = number.clone();
    let mut factors = Vec::new();
    let mut divisor = Int::from(2);
    while rest > Int::ONE && primality(&rest, meter)? != Some(true) {
        while !rest.mod_floor(&divisor).is_zero() {
            divisor = &divisor + &Int::ONE;
            pay_for_step(&rest, meter)?;
        }
        while rest.mod_floor(&divisor).is_zero() {
            rest = rest.div_floor(&divisor);
            factors.push(divisor.clone());
            pay_for_step(&rest, meter)?;
        }
    }
    factors.extend((rest > Int::ONE).then_some(rest));
    Ok(factors)
}

pub fn factors(arguments: &[Value], meter: &mut Meter) -> Applied {
    Ok(prime_factors(at_least(arguments, 1)?, meter)?.into_iter().collect())
}

pub fn divisors(arguments: &[Value], meter: &mut Meter) -> Applied {
    let mut divisors = vec![Value::from(1)];
    for run in prime_factors(at_least(arguments, 1)?, meter)?.chunk_by(Int::eq) {
        let multiples = (0..=run.len() as u64).flat_map(|exponent| {
            let power = run[0].pow(exponent);
            divisors.iter().map(move |divisor| Value::from(divisor.int() * &power))
        });
        divisors = ListBuilder::collect(multiples, meter)?.items().to_vec();
    }
    divisors.sort_unstable_by(|a, b| a.int().cmp(b.int()));
    Ok(Value::List(divisors.into()))
}

pub fn multiplicity(arguments: &[Value], meter: &mut Meter) -> Applied {
    let number = arguments[0].int();
    let base = base(arguments)?;
    require(!number.is_zero(), || Cause::MultiplicityOfZero { base: base.clone() })?;
    pay_if_long(number, meter)?;
    Ok(number.multiplicity(&base).into())
}

pub fn ilog(arguments: &[Value], meter: &mut Meter) -> Applied {
    pay_if_long(arguments[0].int(), meter)?;
    Ok(at_least(arguments, 1)?.ilog(&base(arguments)?).into())
}

pub fn popcount(arguments: &[Value], meter: &mut Meter) -> Applied {
    meter.spend(arguments[0].int().bits() / 64)?;
    Ok(at_least(arguments, 0)?.count_ones().into())
}

pub fn bit(arguments: &[Value], _: &mut Meter) -> Applied {
    let number = at_least(arguments, 0)?;
    let index = arguments[1].int();
    natural(index, Operand::Index)?;
    Ok(i64::from(number.bit(index.to_u64().unwrap_or(u64::MAX))).into())
}

pub fn digits(arguments: &[Value], meter: &mut Meter) -> Applied {
    let mut rest = at_least(arguments, 0)?.clone();
    let base = base(arguments)?;
    let mut digits = ListBuilder::default();
    while !rest.is_zero() {
        digits.push(rest.mod_floor(&base).into(), meter)?;
        rest = rest.div_floor(&base);
        pay_for_step(&rest, meter)?;
    }
    Ok(digits.finish())
}

pub fn fib(arguments: &[Value], meter: &mut Meter) -> Applied {
    let index = at_least(arguments, 0)?.to_u64().ok_or(Limit::NumberSize)?;
    // Each Fibonacci number is less than 0.7 bits longer than the one before.
    pay_for(index / 10 * 7, meter)?;
    Ok(Int::fibonacci_pair(index).0.into())
}

pub fn zeckendorf(arguments: &[Value], meter: &mut Meter) -> Applied {
    let number = at_least(arguments, 0)?;
    let cells = number.bits() * (1 + number.bits() / 256);
    if cells > crate::base::limits::LIST_ITEMS as u64 {
        return Err(Limit::ListLength.into());
    }
    meter.spend(cells)?;
    Ok(number.zeckendorf().into_iter().collect())
}

pub fn cfrac(arguments: &[Value], meter: &mut Meter) -> Applied {
    let real = arguments[0].real();
    require(real.is_rational(), || Cause::EndlessFraction(real.clone()))?;
    pay_for_real(real.bits(), meter)?;
    let mut numerator = real.whole;
    let mut denominator = real.denominator;
    let mut terms = Vec::new();
    while !denominator.is_zero() {
        terms.push(numerator.div_floor(&denominator));
        (numerator, denominator) = (denominator.clone(), numerator.mod_floor(&denominator));
    }
    Ok(terms.into_iter().collect())
}
