//! Games on two numbers whose rules stay the same when the numbers change places. Half of such a
//! game's table is a copy of the other half.

use rustc_hash::FxHashMap;

use crate::base::number::Int;
use crate::logic::term::{Op, Term, Var};
use crate::logic::translate::{MoveSchema, Ruleset};

/// Each rule with a rule that is its mirror image, if all have one. The values at (x, y) and (y, x) are then equal.
pub fn mirrored_rules(ruleset: &Ruleset) -> Option<Vec<[usize; 2]>> {
    (ruleset.coordinates.len() == 2).then_some(())?;
    let mut forms = Forms::default();
    let own = forms.of_rules(ruleset, false)?;
    let swapped = forms.of_rules(ruleset, true)?;
    let pair = |((form, rule), (mirrored, image)): (RuleForm, RuleForm)| {
        (form == mirrored).then_some([rule, image])
    };
    let pairs: Vec<_> = own.into_iter().zip(swapped).map(pair).collect::<Option<_>>()?;
    Some(pairs.into_iter().filter_map(|[rule, image]| Some([rule?, image?])).collect())
}

/// The numbers of a move's terms, with its rule. The conditions on a position have no rule.
type RuleForm = (Vec<usize>, Option<usize>);

/// Fills a square table's row up to the diagonal, from the rows above. Rows must come in order.
pub fn start_row(entries: &mut [u16], side: usize, row: usize) {
    // A column is read a line of the cache at a time, for this many rows.
    const BAND: usize = 32;
    let top = row / BAND * BAND;
    if row == top {
        let (above, below) = entries.split_at_mut(top * side);
        let height = BAND.min(side - top);
        for (block, sources) in above.chunks(BAND * side).enumerate() {
            let mut tile = [[0; BAND]; BAND];
            for (copy, source) in tile.iter_mut().zip(sources.chunks(side)) {
                copy[..height].copy_from_slice(&source[top..][..height]);
            }
            for (offset, target) in below.chunks_mut(side).take(height).enumerate() {
                let column: [u16; BAND] = std::array::from_fn(|own| tile[own][offset % BAND]);
                target[block * BAND..][..BAND].copy_from_slice(&column);
            }
        }
    }
    for column in top..row {
        entries[row * side + column] = entries[column * side + row];
    }
}

/// Numbers terms so that two get the same number only if they differ in nothing but the order of
/// operands whose order does not matter.
#[derive(Default)]
struct Forms(FxHashMap<(Op, Vec<(Int, usize)>), usize>);

/// The variables in the order that they are to be numbered, and the terms done so far.
struct Naming {
    vars: Vec<Var>,
    done: FxHashMap<Term, usize>,
}

impl Forms {
    fn of_rules(&mut self, ruleset: &Ruleset, is_swapped: bool) -> Option<Vec<RuleForm>> {
        let order = if is_swapped { [1, 0] } else { [0, 1] };
        let mut each = |schema: Option<&MoveSchema>, terms: Vec<&Term>| {
            let binders = schema.iter().flat_map(|schema| &schema.binders).map(|binder| binder.var);
            let vars = order.iter().map(|index| Var(*index as u32)).chain(binders).collect();
            let mut naming = Naming { vars, done: FxHashMap::default() };
            let numbers = terms.into_iter().map(|term| self.of(term, &mut naming));
            Some((numbers.collect::<Option<_>>()?, schema.map(|schema| schema.rule)))
        };
        let mut all = Vec::new();
        for schema in &ruleset.moves {
            let [target] = &schema.target[..] else { return None };
            let coordinates = order.iter().map(|index| &target.coordinates[*index]);
            let uppers = schema.binders.iter().map(|binder| &binder.upper);
            all.push(each(
                Some(schema),
                coordinates.chain([&schema.guard]).chain(uppers).collect(),
            )?);
        }
        all.sort_unstable();
        all.push(each(None, vec![&ruleset.is_position, &ruleset.is_settled])?);
        Some(all)
    }

    fn of(&mut self, term: &Term, naming: &mut Naming) -> Option<usize> {
        if let Some(known) = naming.done.get(term) {
            return Some(*known);
        }
        let each =
            term.operands().iter().map(|operand| Some((Int::ONE, self.of(operand, naming)?)));
        let mut operands: Vec<_> = crate::base::stack::ensure(|| each.collect::<Option<_>>())?;
        let op = match term.op() {
            Op::Var(var) => Op::Var(Var(naming.vars.iter().position(|own| own == var)? as u32)),
            Op::Sum(factors, constant) => {
                operands.iter_mut().zip(factors).for_each(|(own, factor)| own.0 = factor.clone());
                Op::Sum(Default::default(), constant.clone())
            }
            op if op.bound_var().is_some() => return None,
            op => op.clone(),
        };
        use Op::{And, BitAnd, BitOr, Max, Min, Or, Product, Sum, Xor};
        if matches!(op, Sum(..) | Product | Min | Max | And | Or | BitAnd | BitOr | Xor) {
            operands.sort_unstable();
        }
        let count = self.0.len();
        let number = *self.0.entry((op, operands)).or_insert(count);
        naming.done.insert(term.clone(), number);
        Some(number)
    }
}
