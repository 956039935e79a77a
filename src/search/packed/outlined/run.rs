//! Runs a [`Program`]. As on words, `None` is a doubt.

use super::{Fold, MOST_NAMES, Node, Program};
use crate::base::meter::Meter;
use crate::language::builtins::Builtin;
use crate::search::packed::memo::{Key, Memo, ShortKey, WORTH_KEEPING};
use crate::search::packed::tally::Tally;
use crate::search::packed::words::{self, TRUE, Word};

/// No line of play from small heaps is this long, so a deeper call is one that needs its own result.
const GREATEST_DEPTH: usize = 1_200;

pub struct Run<'a> {
    pub program: &'a Program,
    /// What the memos know the value as.
    pub subject: usize,
    pub shared: &'a Memo,
    pub own: &'a mut Memo,
    pub meter: &'a mut Meter,
}

struct Frame {
    positions: [Tally; MOST_NAMES],
    numbers: [i64; MOST_NAMES],
    depth: usize,
}

impl Program {
    #[inline]
    pub fn rules_that_apply(&self, position: Tally) -> impl Iterator<Item = usize> {
        (0..self.rules.len()).filter(move |rule| {
            let [least, most] = self.rules[*rule];
            position.heaps().any(|heap| least.at(heap.size).max(0) <= most.at(heap.size))
        })
    }
}

impl Run<'_> {
    /// The position must have an outline.
    pub fn value(&mut self, position: Tally) -> Option<Word> {
        let result = self.call(position, 0)?;
        Some(self.as_word(result))
    }

    fn as_word(&self, result: i64) -> Word {
        if self.program.gives_truths { words::truth(result == 1) } else { result }
    }

    #[inline(never)]
    fn call(&mut self, position: Tally, depth: usize) -> Option<i64> {
        let program = self.program;
        let key = Key::Short(ShortKey::new(self.subject, program.game, position.outline));
        if let Some(known) = self.shared.get(key).or_else(|| self.own.get(key)) {
            return Some(if program.gives_truths { (known == TRUE).into() } else { known });
        }
        let before = self.meter.work();
        self.meter.spend(program.steps).ok().filter(|()| depth < GREATEST_DEPTH)?;
        let mut frame =
            Frame { positions: [position; MOST_NAMES], numbers: [0; MOST_NAMES], depth };
        // Sixteen calls of the largest body take less stack than one deep expression.
        let result = match depth % 16 {
            15 => crate::base::stack::ensure(|| self.eval(&program.body, &mut frame)),
            _ => self.compound(&program.body, &mut frame),
        }?;
        if self.meter.work() - before >= WORTH_KEEPING {
            self.meter.keep(40).ok()?;
            self.own.insert(key, self.as_word(result));
        }
        Some(result)
    }

    #[inline(always)]
    fn eval(&mut self, node: &Node, frame: &mut Frame) -> Option<i64> {
        match node {
            Node::Constant(number) => Some(*number),
            Node::Sum(position) => Some(frame.positions[*position % MOST_NAMES].sum),
            Node::NimSum(position) => Some(frame.positions[*position % MOST_NAMES].nim_sum),
            _ => self.compound(node, frame),
        }
    }

    #[inline(never)]
    fn compound(&mut self, node: &Node, frame: &mut Frame) -> Option<i64> {
        let outline = |position: &usize| frame.positions[*position].outline;
        match node {
            Node::Constant(_) | Node::Sum(_) | Node::NimSum(_) => self.eval(node, frame),
            Node::Number(index) => Some(frame.numbers[*index]),
            Node::Len(position) => Some(outline(position).count_ones().into()),
            Node::Largest(position) => {
                frame.positions[*position].heaps().next().map(|heap| heap.size)
            }
            Node::Smallest(position) => Some(outline(position))
                .filter(|own| *own != 0)
                .map(|own| i64::from(own.trailing_zeros()) + 1),
            Node::Terminal(position) => {
                let mut rules = self.program.rules_that_apply(frame.positions[*position]);
                Some(rules.next().is_none().into())
            }
            Node::Call(position) => self.call(frame.positions[*position], frame.depth + 1),
            Node::Arithmetic(operator, operands) => {
                let (a, b) = (self.eval(&operands[0], frame)?, self.eval(&operands[1], frame)?);
                words::arithmetic(*operator, a, b)
            }
            Node::Compare(comparison, operands) => {
                let (a, b) = (self.eval(&operands[0], frame)?, self.eval(&operands[1], frame)?);
                Some(comparison.accepts(a.cmp(&b)).into())
            }
            Node::If(parts) => {
                let branch = if self.eval(&parts[0], frame)? == 1 { &parts[1] } else { &parts[2] };
                self.eval(branch, frame)
            }
            Node::Let(index, parts) => {
                frame.numbers[*index] = self.eval(&parts[0], frame)?;
                self.eval(&parts[1], frame)
            }
            Node::Fold(fold) => self.fold(fold, frame),
        }
    }

    /// It takes every option, so that it misses nothing undefined at which the interpreter would stop.
    #[inline(never)]
    fn fold(&mut self, fold: &Fold, frame: &mut Frame) -> Option<i64> {
        let position = frame.positions[fold.position];
        let change = fold.nim_sum.map(|wanted| wanted ^ position.nim_sum);
        let seeks_least = matches!(fold.builtin, Builtin::Min | Builtin::All);
        let mut best: Option<i64> = None;
        for heap in position.heaps() {
            // A heap that shrinks must lose the highest bit of the change.
            if change.is_some_and(|change| heap.size <= change / 2) {
                break;
            }
            for [least, most] in &self.program.rules {
                let (mut least, mut most) = (least.at(heap.size).max(0), most.at(heap.size));
                if let Some(change) = change {
                    (least, most) = (least.max(heap.size ^ change), most.min(heap.size ^ change));
                }
                'options: for option in position.shrunk(heap, least..most + 1) {
                    self.meter.spend(fold.steps).ok()?;
                    frame.positions[fold.option] = option;
                    for condition in &fold.conditions {
                        if self.eval(condition, frame)? == 0 {
                            continue 'options;
                        }
                    }
                    let item = self.eval(&fold.item, frame)?;
                    best = Some(best.map_or(item, |best| {
                        if seeks_least { best.min(item) } else { best.max(item) }
                    }));
                }
            }
        }
        best.or(matches!(fold.builtin, Builtin::Any | Builtin::All).then_some(seeks_least.into()))
    }
}
