//! Reals as integer terms, so that no solver needs to know about them.

use crate::base::number::{Int, Irrational, Real};
use crate::logic::term::{Linear, Term};

/// `(whole + surd·ω) / denominator`, where ω is the radicand's [`Irrational`], and the
/// denominator is positive. A radicand of 1 marks a rational.
#[derive(Clone, Debug)]
pub struct Quadratic {
    whole: Term,
    surd: Term,
    radicand: Int,
    denominator: Term,
}

impl Quadratic {
    pub fn integer(whole: Term) -> Self {
        Self { whole, surd: Term::int(0), radicand: Int::ONE, denominator: Term::int(1) }
    }

    pub fn constant(real: &Real) -> Self {
        // √d = 2ω - 1
        let (whole, surd) = if Irrational::of_field(&real.radicand).is_halved() {
            (&real.whole - &real.surd, &real.surd + &real.surd)
        } else {
            (real.whole.clone(), real.surd.clone())
        };
        let common = whole.gcd(&surd).gcd(&real.denominator);
        let [whole, surd, denominator] =
            [&whole, &surd, &real.denominator].map(|part| Term::int(part.div_floor(&common)));
        Self { whole, surd, radicand: real.radicand.clone(), denominator }
    }

    pub fn as_constant(&self) -> Option<Real> {
        let whole = self.whole.as_int()?;
        let surd = self.surd.as_int()?;
        let denominator = self.denominator.as_int()?;
        let (whole, denominator) = if Irrational::of_field(&self.radicand).is_halved() {
            (&(whole + whole) + surd, denominator + denominator)
        } else {
            (whole.clone(), denominator.clone())
        };
        denominator
            .is_positive()
            .then(|| Real::new(whole, surd.clone(), self.radicand.clone(), denominator))
    }

    pub fn is_rational(&self) -> bool {
        self.radicand == Int::ONE
    }

    pub fn terms(&self) -> [&Term; 3] {
        [&self.whole, &self.surd, &self.denominator]
    }

    pub fn map(&self, change: impl Fn(&Term) -> Term) -> Self {
        Self {
            whole: change(&self.whole),
            surd: change(&self.surd),
            radicand: self.radicand.clone(),
            denominator: change(&self.denominator),
        }
    }

    /// `None` if the two may hold different square roots.
    fn shared_radicand(&self, other: &Self) -> Option<Int> {
        let agree = self.radicand == other.radicand
            || self.radicand == Int::ONE
            || other.radicand == Int::ONE;
        agree.then(|| self.radicand.clone().max(other.radicand.clone()))
    }

    pub fn plus(&self, other: &Self) -> Option<Self> {
        let radicand = self.shared_radicand(other)?;
        let (mine, theirs) = match (self.denominator.as_int(), other.denominator.as_int()) {
            (Some(a), Some(b)) if a.is_positive() && b.is_positive() => {
                (Term::int(a.lcm(b).div_floor(a)), Term::int(a.lcm(b).div_floor(b)))
            }
            _ => (other.denominator.clone(), self.denominator.clone()),
        };
        let cross = |a: &Term, b: &Term| &(a * &mine) + &(b * &theirs);
        Some(Self {
            whole: cross(&self.whole, &other.whole),
            surd: cross(&self.surd, &other.surd),
            radicand,
            denominator: &self.denominator * &mine,
        })
    }

    pub fn negated(&self) -> Self {
        Self { whole: -&self.whole, surd: -&self.surd, ..self.clone() }
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.plus(&other.negated())
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        let radicand = self.shared_radicand(other)?;
        let wholes = &self.whole * &other.whole;
        let surds = &self.surd * &other.surd;
        let mixed = &(&self.whole * &other.surd) + &(&self.surd * &other.whole);
        let (linear, constant) = Irrational::of_field(&radicand).equation();
        let whole = &wholes + &surds.scaled(&constant);
        let surd = &mixed + &surds.scaled(&linear);
        Some(Self { whole, surd, radicand, denominator: &self.denominator * &other.denominator })
    }

    /// Of a non-zero constant or rational.
    pub fn reciprocal(&self) -> Option<Self> {
        if let Some(constant) = self.as_constant() {
            return Some(Self::constant(&constant.reciprocal()?));
        }
        let whole = self.whole.is_negative().choose(&-&self.denominator, &self.denominator);
        (self.radicand == Int::ONE)
            .then(|| Self { denominator: self.whole.abs(), ..Self::integer(whole) })
    }

    fn numerator_floor(&self) -> Term {
        if self.radicand == Int::ONE {
            self.whole.clone()
        } else {
            &self.whole + &self.surd.floor_times(&Irrational::of_field(&self.radicand))
        }
    }

    pub fn floor(&self) -> Term {
        let reduced = self.reduced();
        reduced.numerator_floor().quotient(&reduced.denominator)
    }

    /// Without a constant factor that all three terms have.
    fn reduced(&self) -> Self {
        let factors = |term: &Term| {
            let Linear { parts, constant } = term.linear();
            parts.into_iter().map(|(factor, _)| factor).chain([constant])
        };
        let common = self.terms().into_iter().flat_map(factors).fold(Int::ZERO, |a, b| a.gcd(&b));
        let common = common.max(Int::ONE);
        self.map(|term| {
            let Linear { parts, constant } = term.linear();
            let parts = parts.into_iter().map(|(factor, part)| (factor.div_floor(&common), part));
            Linear { parts: parts.collect(), constant: constant.div_floor(&common) }.term()
        })
    }

    pub fn is_negative(&self) -> Term {
        self.numerator_floor().is_negative()
    }

    pub fn is_zero(&self) -> Term {
        self.whole.is_zero().and(&self.surd.is_zero())
    }

    pub fn choose(condition: &Term, yes: &Self, no: &Self) -> Option<Self> {
        Some(Self {
            whole: condition.choose(&yes.whole, &no.whole),
            surd: condition.choose(&yes.surd, &no.surd),
            radicand: yes.shared_radicand(no)?,
            denominator: condition.choose(&yes.denominator, &no.denominator),
        })
    }
}
