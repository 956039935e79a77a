//! Evaluates expressions on words. `None` is a doubt, which says nothing: the value may be undefined,
//! too large or too deep, and the interpreter must tell.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::memo::Memo;
use super::outlined::Program;
use super::shortcuts::EachHeap;
use super::words::{self, Arena, FALSE, Kind, TRUE, Word, number, truth};
use crate::base::meter::Meter;
use crate::language::builtins::arithmetic;
use crate::language::operator::{Arithmetic, Comparison};
use crate::language::spec::{Expr, ExprKind, GameId, Item, Pattern, Slot, Spec};
use crate::semantics::{Interpreter, RuleUsage};

/// What every machine of a search starts from.
pub struct Prepared {
    pub arena: Arena,
    pub constants: Vec<Option<Word>>,
    pub settings: Vec<Option<Word>>,
    /// For each rule of each game.
    pub each_heap: Vec<Vec<Option<EachHeap>>>,
    /// For each function.
    pub programs: Vec<Option<Program>>,
}

/// Each machine copies the constants, so larger ones are left to the interpreter.
const LARGEST_CONSTANT: usize = 1 << 14;

impl Prepared {
    /// For these declarations, which must include all that they use. `None` if one is a loopy game.
    pub fn of(items: &BTreeSet<Item>, interpreter: &mut Interpreter) -> Option<Self> {
        let mut prepared = Self::new(interpreter.spec);
        for item in items {
            let (value, place) = match *item {
                Item::Game(id) if interpreter.spec[id].is_loopy => return None,
                Item::Const(id) => (interpreter.constant(id).ok(), &mut prepared.constants[id.0]),
                Item::Setting(id) => {
                    (interpreter.settings.get(id).cloned(), &mut prepared.settings[id.0])
                }
                _ => continue,
            };
            *place = value
                .filter(|value| value.weight() <= LARGEST_CONSTANT)
                .and_then(|value| prepared.arena.pack(&value));
        }
        let known = |name: &ExprKind| match name {
            ExprKind::Const(id) => prepared.constants[id.0],
            ExprKind::Setting(id) => prepared.settings[id.0],
            _ => None,
        };
        for item in items {
            if let Item::Function(id) = item {
                prepared.programs[id.0] = Program::of(interpreter.spec, *id, &known);
            }
        }
        Some(prepared)
    }

    /// With no constant or setting known yet.
    fn new(spec: &Spec) -> Self {
        let of_game =
            |id: GameId| spec[id].rules.iter().map(|rule| EachHeap::of(spec, id, rule)).collect();
        Self {
            arena: Arena::default(),
            constants: vec![None; spec.constants.len()],
            settings: vec![None; spec.settings.len()],
            programs: spec.functions.iter().map(|_| None).collect(),
            each_heap: (0..spec.games.len()).map(GameId).map(of_game).collect(),
        }
    }
}

pub struct WordMachine<'a> {
    pub spec: &'a Spec,
    pub prepared: &'a Prepared,
    /// What earlier batches worked out, and what this machine has.
    pub shared: &'a Memo,
    pub own: Memo,
    pub arena: Arena,
    /// A loop frees what each turn made, except below this place, where a list in the making has items.
    pub pinned: usize,
    /// The frames of the calls under way. The innermost starts at `base`.
    pub frames: Vec<Word>,
    pub base: usize,
    /// Stacks of the items of unfinished lists, and of the keys of unfinished calls.
    pub pending: Vec<Word>,
    pub keys: Vec<u8>,
    pub depth: usize,
    pub meter: Meter,
    pub usage: RuleUsage,
}

impl<'a> WordMachine<'a> {
    pub fn new(spec: &'a Spec, prepared: &'a Prepared, shared: &'a Memo, meter: Meter) -> Self {
        Self {
            spec,
            prepared,
            shared,
            own: Memo::default(),
            arena: prepared.arena.clone(),
            pinned: 0,
            frames: Vec::new(),
            base: 0,
            pending: Vec::new(),
            keys: Vec::new(),
            depth: 0,
            meter,
            usage: RuleUsage::default(),
        }
    }

    /// Starts a case with one frame. A doubt leaves the stacks as they were at the time.
    pub fn reset(&mut self, slots: usize) {
        self.arena.0.truncate(self.prepared.arena.0.len());
        self.frames.clear();
        self.frames.resize(slots, FALSE);
        self.pending.clear();
        self.keys.clear();
        (self.pinned, self.base, self.depth) = (0, 0, 0);
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.meter.spend(steps as u64).ok()
    }

    #[inline(always)]
    pub fn local(&mut self, slot: Slot) -> &mut Word {
        &mut self.frames[self.base + slot]
    }

    #[inline(always)]
    pub fn eval(&mut self, expr: &Expr) -> Option<Word> {
        match &expr.kind {
            ExprKind::Local(slot) => Some(*self.local(*slot)),
            ExprKind::Literal(crate::language::spec::Value::Int(
                crate::base::number::Int::Small(small),
            )) => number(*small),
            ExprKind::Builtin(builtin, arguments) => {
                self.at_a_glance(*builtin, arguments).or_else(|| self.builtin(*builtin, arguments))
            }
            ExprKind::Arithmetic(operator, left, right) => self.operation(*operator, left, right),
            ExprKind::Chain(first, rest) => self.chain(first, rest).map(truth),
            ExprKind::Call(function, arguments) => self.call(*function, arguments),
            ExprKind::Position(game, coordinates) => self.position(*game, coordinates),
            _ => self.compound(expr),
        }
    }

    #[inline(always)]
    pub fn holds(&mut self, condition: &Expr) -> Option<bool> {
        Some(self.eval(condition)? == TRUE)
    }

    #[inline(never)]
    fn compound(&mut self, expr: &Expr) -> Option<Word> {
        self.spend(1)?;
        match &expr.kind {
            ExprKind::Local(_)
            | ExprKind::Builtin(..)
            | ExprKind::Arithmetic(..)
            | ExprKind::Chain(..)
            | ExprKind::Call(..)
            | ExprKind::Position(..) => self.eval(expr),
            ExprKind::Literal(value) => self.arena.pack(value),
            ExprKind::Setting(id) => self.prepared.settings[id.0],
            ExprKind::Const(id) => self.prepared.constants[id.0],
            ExprKind::Not(inner) => Some(truth(!self.holds(inner)?)),
            ExprKind::Connective(connective, left, right) => {
                let left = self.holds(left)?;
                connective.apply(left, || self.holds(right).ok_or(())).ok().map(truth)
            }
            ExprKind::If(condition, yes, no) => {
                let branch = if self.holds(condition)? { yes } else { no };
                self.eval(branch)
            }
            ExprKind::Let(binding, body) => {
                let value = self.eval(&binding.value)?;
                self.bind(&binding.pattern, value)?;
                self.eval(body)
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                let start = self.push_each(items)?;
                self.finish(Kind::List, start)
            }
            ExprKind::Range(..) | ExprKind::Comprehension(..) => self.collect(expr),
            ExprKind::Period(..) => None,
            ExprKind::Valuation(valuation, position) => {
                let position = self.eval(position)?;
                self.valuation(*valuation, position)
            }
        }
    }

    /// Leaves the values on the pending stack, and returns where they start.
    #[inline]
    pub fn push_each(&mut self, exprs: &[Expr]) -> Option<usize> {
        let start = self.pending.len();
        for expr in exprs {
            let value = self.eval(expr)?;
            self.pending.push(value);
        }
        Some(start)
    }

    /// Makes a value of the pending items from `start` on.
    pub fn finish(&mut self, kind: Kind, start: usize) -> Option<Word> {
        let value = self.arena.add(kind, &self.pending[start..]);
        self.pending.truncate(start);
        value
    }

    #[inline(never)]
    fn operation(&mut self, operator: Arithmetic, left: &Expr, right: &Expr) -> Option<Word> {
        self.spend(1)?;
        let (a, b) = (self.eval(left)?, self.eval(right)?);
        words::arithmetic(operator, a, b).or_else(|| self.defined_arithmetic(operator, a, b))
    }

    #[inline(never)]
    fn defined_arithmetic(&mut self, operator: Arithmetic, a: Word, b: Word) -> Option<Word> {
        self.arena.pack(&arithmetic::apply(operator, &a.into(), &b.into(), &mut self.meter).ok()?)
    }

    #[inline(never)]
    fn chain(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Option<bool> {
        let left = self.eval(first)?;
        if let [(comparison, operand)] = rest
            && !comparison.is_membership()
            && !words::is_handle(left)
        {
            return Some(comparison.accepts(left.cmp(&self.eval(operand)?)));
        }
        self.longer_chain(left, rest)
    }

    #[inline(never)]
    fn longer_chain(&mut self, mut left: Word, rest: &[(Comparison, Expr)]) -> Option<bool> {
        for (index, (comparison, operand)) in rest.iter().enumerate() {
            if let (true, ExprKind::Range(low, high)) =
                (comparison.is_membership() && index + 1 == rest.len(), &operand.kind)
            {
                let range = self.eval(low)?..=self.eval(high)?;
                return Some(range.contains(&left) == (*comparison == Comparison::In));
            }
            let right = self.eval(operand)?;
            let order = if words::is_handle(right) {
                self.spend(words::cells(right).len() / 2)?;
                let is_left = |item: &Word| self.arena.compare(left, *item).is_eq();
                match comparison.is_membership() {
                    true if self.arena.items(right).iter().any(is_left) => Ordering::Equal,
                    true => Ordering::Less,
                    false => self.arena.compare(left, right),
                }
            } else {
                left.cmp(&right)
            };
            if !comparison.accepts(order) {
                return Some(false);
            }
            left = right;
        }
        Some(true)
    }

    #[inline(always)]
    pub fn bind(&mut self, pattern: &Pattern, value: Word) -> Option<()> {
        match pattern {
            Pattern::Slot(slot) => *self.local(*slot) = value,
            _ => self.bind_parts(pattern, value)?,
        }
        Some(())
    }

    fn bind_parts(&mut self, pattern: &Pattern, value: Word) -> Option<()> {
        let cells = words::cells(value);
        let items = self.arena.items(value);
        let (patterns, first) = match pattern {
            Pattern::Items(patterns, _) if patterns.len() == items.len() => (patterns, cells.start),
            Pattern::Position(game, patterns, _)
                if words::kind(value) == Kind::Single && items[0] == game.0 as Word =>
            {
                (patterns, cells.start + 1)
            }
            _ => return None,
        };
        patterns
            .iter()
            .zip(first..)
            .try_for_each(|(pattern, cell)| self.bind(pattern, self.arena.0[cell]))
    }
}
