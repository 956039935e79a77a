//! Number theory. No prover reads it, so only `guess` tries it.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::language::phrase::Phrase;

/// Larger numbers are not factored.
const LARGEST: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetical {
    Factors,
    DistinctFactors,
    Divisors,
    LeastFactor,
    GreatestFactor,
    PrimesUpTo,
    /// Of two numbers.
    Gcd,
}

struct Sieve {
    least_factor: Vec<usize>,
    primes: Vec<usize>,
}

static SIEVE: LazyLock<Sieve> = LazyLock::new(|| {
    let mut sieve = Sieve { least_factor: vec![0; LARGEST], primes: Vec::new() };
    for number in 2..LARGEST {
        if sieve.least_factor[number] == 0 {
            sieve.primes.push(number);
            let multiples = sieve.least_factor[number..].iter_mut().step_by(number);
            multiples.filter(|own| **own == 0).for_each(|own| *own = number);
        }
    }
    sieve
});

fn factors(mut number: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let factor = Some(SIEVE.least_factor[number]).filter(|own| *own > 0)?;
        number /= factor;
        Some(factor)
    })
}

impl Arithmetical {
    /// `None` where the language has no value, or the number is too large.
    pub fn value(self, operands: &[i64]) -> Option<i64> {
        let number = || usize::try_from(operands[0]).ok().filter(|own| (1..LARGEST).contains(own));
        let value = match self {
            Self::Factors => factors(number()?).count(),
            Self::DistinctFactors => factors(number()?).dedup().count(),
            Self::Divisors => {
                factors(number()?).dedup_with_count().map(|(times, _)| times + 1).product()
            }
            Self::LeastFactor => factors(number()?).next()?,
            Self::GreatestFactor => factors(number()?).last()?,
            Self::PrimesUpTo => {
                let most = number()?;
                SIEVE.primes.partition_point(|prime| *prime <= most)
            }
            Self::Gcd => {
                return Some(num_integer::gcd(
                    operands[0].checked_abs()?,
                    operands[1].checked_abs()?,
                ));
            }
        };
        Some(value as i64)
    }

    /// `unused` is a name for a variable.
    pub fn spelt(self, operands: &[Phrase], unused: &str) -> Phrase {
        let of = |name: &str, inner: Phrase| Phrase::call(name, &[inner]);
        let factors = Phrase::call("factors", operands);
        match self {
            Self::Factors => of("len", factors),
            Self::DistinctFactors => of("len", of("set", factors)),
            Self::Divisors => of("len", Phrase::call("divisors", operands)),
            Self::LeastFactor => factors.index(&Phrase::atom(0)),
            Self::GreatestFactor => of("last", factors),
            Self::PrimesUpTo => {
                let variable = Phrase::atom(unused);
                of("is_prime", variable.clone()).folded("count", &variable, &operands[0])
            }
            Self::Gcd => Phrase::call("gcd", operands),
        }
    }
}
