//! Arithmetic operators, and the built-ins on numbers.

use super::reals::Quadratic;
use super::symbolic::{Branch, Stream, Symbolic};
use super::{Blocked, Frame, Lack, Translated, Translator};
use crate::base::number::Int;
use crate::base::source::Span;
use crate::language::builtins::{Builtin, Fault, arithmetic};
use crate::language::operator::Arithmetic;
use crate::language::spec::Expr;
use crate::logic::callee::Callee;
use crate::logic::term::{Binder, Op, Term};

const LARGEST_EXPONENT: u64 = 8;

impl Translator<'_> {
    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: &Symbolic,
        right: &Symbolic,
        span: Span,
    ) -> Translated<Symbolic> {
        use Arithmetic::*;
        if let (Some(a), Some(b)) = (left.constant(self.spec), right.constant(self.spec)) {
            return match arithmetic::apply(operator, &a, &b, &mut self.interpreter().meter) {
                Ok(value) => Ok(Symbolic::of(&value)),
                Err(Fault::Undefined(_)) => Err(Blocked),
                Err(Fault::Limit(_)) => self.unsupported(span, Lack::LargeNumber),
            };
        }
        if left.is_extreme() || right.is_extreme() {
            return self.extreme_arithmetic(operator, left, right, span);
        }
        if operator == Power {
            let exponent = self.as_term(right.clone(), span)?;
            return self.power(left, &exponent, span);
        }
        let (Symbolic::Int(a), Symbolic::Int(b), false) = (left, right, operator == Divide) else {
            let a = self.as_real(left, span)?;
            let b = self.as_real(right, span)?;
            let result = match operator {
                Add => a.plus(&b),
                Subtract => a.minus(&b),
                Multiply => a.times(&b),
                _ => {
                    self.require(b.is_zero().not());
                    let Some(inverse) = b.reciprocal() else {
                        return self.unsupported(span, Lack::IrrationalDivisor);
                    };
                    a.times(&inverse)
                }
            };
            return result.map_or_else(
                || self.unsupported(span, Lack::MixedRoots),
                |real| Ok(Symbolic::Real(real)),
            );
        };
        match operator {
            FloorDivide | Remainder => self.require(b.is_positive()),
            BitOr | BitAnd | Xor | ShiftLeft | ShiftRight => {
                self.require(a.is_non_negative().and(&b.is_non_negative()))
            }
            _ => {}
        }
        Ok(Symbolic::Int(match operator {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Remainder => a.remainder(b),
            BitOr => Term::binary(Op::BitOr, a, b),
            BitAnd => Term::binary(Op::BitAnd, a, b),
            Xor => Term::binary(Op::Xor, a, b),
            ShiftLeft => a * &Term::power_of(&2.into(), b),
            ShiftRight => a.quotient(&Term::power_of(&2.into(), b)),
            FloorDivide | Divide | Power => a.quotient(b),
        }))
    }

    fn power(&mut self, base: &Symbolic, exponent: &Term, span: Span) -> Translated<Symbolic> {
        self.require(exponent.is_non_negative());
        if let Some(times) =
            exponent.as_int().and_then(Int::to_u64).filter(|times| *times <= LARGEST_EXPONENT)
        {
            return (0..times).try_fold(Symbolic::Int(Term::int(1)), |power, _| {
                self.arithmetic(Arithmetic::Multiply, &power, base, span)
            });
        }
        let Some(base) = (if let Symbolic::Int(base) = base { base.as_int() } else { None }) else {
            return self.unsupported(span, Lack::VaryingPower);
        };
        let size = match base.abs() {
            Int::Small(0) => exponent.is_zero().indicator(),
            Int::Small(1) => Term::int(1),
            size => Term::power_of(&size, exponent),
        };
        let is_odd = exponent.remainder(&Term::int(2)).is_positive();
        Ok(Symbolic::Int(is_odd.and(&base.is_negative().into()).choose(&-&size, &size)))
    }

    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        span: Span,
        frame: &mut Frame,
    ) -> Translated<Symbolic> {
        use Builtin::*;
        let mut values = self.each(arguments, frame)?;
        if builtin.signature().spreads && values.len() > 1 {
            values = vec![Symbolic::Items(values)];
        }
        let first = values[0].clone();
        Ok(match (builtin, &first) {
            (All | Any, _) => Symbolic::Bool(self.quantified(builtin == Any, first, span)?),
            (Sum | Product | Min | Max | Mex | Nimsum | Count | Len | DisjunctiveSum, _) => {
                self.fold(builtin, first, span)?
            }
            (Last | Indices | Reverse | Sort | Set | Remove | Index | Slice | Join, _) => {
                self.rearranged(builtin, values, span)?
            }
            (Subsets, _) => self.subsets(first, values.get(1), span)?,
            (Partitions, _) if values.len() == 2 => self.partitions(&values, span)?,
            (Choices, _) => self.choices(first, span)?,
            (Replace, _) => {
                let index = self.as_term(values[1].clone(), span)?;
                self.replaced(first, &index, &values[2], span)?
            }
            (Abs, Symbolic::Real(real)) => Symbolic::Real(
                Quadratic::choose(&real.is_negative(), &real.negated(), real).ok_or(Blocked)?,
            ),
            (Fib, _) => {
                let index = self.as_term(first, span)?;
                self.require(index.is_non_negative());
                Symbolic::Int(self.applied_number(Callee::Fibonacci, vec![index], span))
            }
            (Floor, _) => Symbolic::Int(self.as_real(&first, span)?.floor()),
            (Ceil, _) => Symbolic::Int(-&self.as_real(&first, span)?.negated().floor()),
            (
                Abs | Indicator | Even | Odd | Isqrt | V2 | Vp | Ilog2 | Ilog | Popcount | Bit
                | Digits | Zeckendorf,
                _,
            ) => {
                let terms = values
                    .into_iter()
                    .map(|value| self.as_term(value, span))
                    .collect::<Translated<Vec<_>>>()?;
                self.on_integers(builtin, &terms, span)?
            }
            _ => {
                return self.unsupported(span, Lack::UnknownBuiltin(builtin));
            }
        })
    }

    fn on_integers(
        &mut self,
        builtin: Builtin,
        terms: &[Term],
        span: Span,
    ) -> Translated<Symbolic> {
        use Builtin::*;
        let number = &terms[0];
        let base = match (builtin, terms.get(1).map(Term::as_int)) {
            (Bit, _) | (_, None) => Int::from(2),
            (_, Some(Some(base))) if *base > Int::ONE => base.clone(),
            _ => return self.unsupported(span, Lack::VaryingBase),
        };
        match builtin {
            V2 | Vp => self.require(number.is_zero().not()),
            Ilog2 | Ilog => self.require(number.is_positive()),
            Isqrt | Popcount | Bit | Digits | Zeckendorf => {
                self.require(Term::all(terms.iter().map(Term::is_non_negative)))
            }
            _ => {}
        }
        let is_even = || number.remainder(&Term::int(2)).is_zero();
        Ok(Symbolic::Int(match builtin {
            Even => return Ok(Symbolic::Bool(is_even())),
            Odd => return Ok(Symbolic::Bool(is_even().not())),
            Zeckendorf => return Ok(Symbolic::Summands(number.clone())),
            Digits => {
                let var = self.fresh();
                let binders =
                    vec![Binder { var, upper: Term::unary(Op::Log(base.clone()), number) }];
                let branch = Branch {
                    binders,
                    guard: number.is_positive(),
                    item: Symbolic::Int(number.digit(&base, &var.into())),
                };
                return Ok(Symbolic::Stream(Stream::of(branch)));
            }
            Indicator => number.indicator(),
            Isqrt => Term::unary(Op::Isqrt, number),
            Popcount => Term::unary(Op::Popcount, number),
            V2 | Vp => Term::unary(Op::Multiplicity(base), &number.abs()),
            Ilog2 | Ilog => Term::unary(Op::Log(base), number),
            Bit => number.digit(&base, &terms[1]),
            _ => number.abs(),
        }))
    }
}
