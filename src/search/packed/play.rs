//! Moves, valuations and calls, on words.

use std::ops::Range;

use super::loops::{Flow, Needs, VisitItem};
use super::machine::WordMachine;
use super::memo::{self, Key, ShortKey, WORTH_KEEPING};
use super::outlined::Run;
use super::shortcuts::{self, EachHeap, Sieve};
use super::tally::Tally;
use super::words::{self, FALSE, Kind, Word, truth};
use crate::language::spec::{
    CoordinateKind, Expr, FunctionId, FunctionKind, GameId, Rule, Valuation,
};
use crate::semantics::ValueKind;

/// Recursion is native, so a cycle or a very long line of play ends here, as a doubt.
const GREATEST_DEPTH: usize = 4_000;
/// Keys start with the number of a recursion, or of a function after those.
const RECURSIONS: usize = 8;

impl<'a> WordMachine<'a> {
    /// Runs `work` in a new frame, which starts with the items of a list or the coordinates of a position.
    #[inline(always)]
    pub(super) fn in_frame<T>(
        &mut self,
        first: Word,
        slots: usize,
        work: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let outer = self.base;
        let base = self.frames.len();
        let given = &self.arena.items(first)[usize::from(words::kind(first) == Kind::Single)..];
        self.frames.extend(
            (0..slots.max(given.len())).map(|slot| given.get(slot).copied().unwrap_or(FALSE)),
        );
        self.base = base;
        let result = work(self);
        self.frames.truncate(base);
        self.base = outer;
        result
    }

    /// Visits the legal targets from a single position, in the caller's frame. One may come twice.
    pub fn each_move(
        &mut self,
        position: Word,
        sieve: Option<Sieve>,
        visit: VisitItem<'_, 'a>,
    ) -> Flow {
        if words::kind(position) != Kind::Single {
            return None;
        }
        let id = GameId(self.arena.items(position)[0] as usize);
        let game = self.game_of(position);
        let outer = self.base;
        self.spend(4 + game.rules.len())?;
        self.usage.record(id, 1, std::iter::empty());
        self.in_frame(position, game.slots, |this| {
            for ending in &game.endings {
                if this.holds(ending)? {
                    return Some(true);
                }
            }
            for (index, rule) in game.rules.iter().enumerate() {
                let mut visit = |this: &mut Self, target| {
                    let inner = std::mem::replace(&mut this.base, outer);
                    visit(this, target)?;
                    this.base = inner;
                    Some(true)
                };
                if this.apply_rule(
                    id,
                    index,
                    rule,
                    sieve.filter(|sieve| sieve.game == id),
                    &mut visit,
                )? {
                    this.usage.record(id, 0, std::iter::once(index));
                }
            }
            Some(true)
        })
    }

    /// Returns whether it gave a legal move.
    #[inline(always)]
    fn apply_rule(
        &mut self,
        id: GameId,
        index: usize,
        rule: &Rule,
        sieve: Option<Sieve>,
        mut visit: impl FnMut(&mut Self, Word) -> Flow,
    ) -> Option<bool> {
        let game = &self.spec[id];
        let mut has_applied = false;
        let each_heap = self.prepared.each_heap[id.0][index];
        let Some((place, heap)) = shortcuts::one_heap_changes(id, game, rule) else {
            self.each_way_of_rule(rule, each_heap, |this| {
                let target = this.eval(&rule.target)?;
                if !this.is_position(target)? {
                    return Some(true);
                }
                has_applied = true;
                visit(this, target)
            })?;
            return Some(has_applied);
        };
        // No item is negative, so the target is legal unless the new one is.
        let list = *self.local(0);
        let heaps = words::cells(list);
        let tally = self.arena.tally(list);
        let change = sieve.zip(tally).map(|(sieve, tally)| sieve.nim_sum ^ tally.nim_sum);
        if let Some([least, most]) = each_heap.and_then(|each| each.new_heaps)
            && let Some(change) = change
        {
            // Only one size of each heap passes the sieve, so the others need not be tried.
            self.spend(4)?;
            let mark = self.arena.0.len();
            let highest_bit = if change > 0 { 1 << change.ilog2() } else { 0 };
            let mut previous = -1;
            for (place, cell) in heaps.clone().enumerate().rev() {
                let old = self.arena.0[cell];
                let sizes = least.at(old).max(0)..=most.at(old);
                has_applied |= !sizes.is_empty();
                // This heap and all smaller ones would have to gain that bit.
                if old.max(*sizes.end()) < highest_bit && has_applied {
                    break;
                }
                if (std::mem::replace(&mut previous, old) != old) & sizes.contains(&(old ^ change))
                {
                    self.turn(mark, |this| {
                        let target =
                            this.with_heap(id, heaps.clone(), tally, place, old ^ change)?;
                        visit(this, target)
                    })?;
                }
            }
            return Some(has_applied);
        }
        self.each_way_of_rule(
            rule,
            each_heap,
            #[inline(always)]
            |this| {
                let place = usize::try_from(this.eval(place)?).ok()?;
                let heap = this.eval(heap)?;
                let old = *this.arena.0[heaps.clone()].get(place)?;
                has_applied |= heap >= 0;
                if heap < 0 || change.is_some_and(|change| old ^ heap != change) {
                    return Some(true);
                }
                let target = this.with_heap(id, heaps.clone(), tally, place, heap)?;
                visit(this, target)
            },
        )?;
        Some(has_applied)
    }

    #[inline(always)]
    fn each_way_of_rule(
        &mut self,
        rule: &Rule,
        each_heap: Option<EachHeap>,
        mut visit: impl FnMut(&mut Self) -> Flow,
    ) -> Flow {
        let Some(EachHeap { heaps, index, .. }) = each_heap else {
            return self.each_way(&rule.clauses, Needs::Set, &mut visit);
        };
        let heaps = words::cells(*self.local(heaps));
        self.count_through(0, heaps.len() as Word - 1, |this, place| {
            let cell = heaps.start + place as usize;
            if place > 0 && this.arena.0[cell] == this.arena.0[cell - 1] {
                return Some(true);
            }
            *this.local(index) = place;
            match &rule.clauses[1..] {
                [last] => this.through(last, &mut visit),
                rest => this.each_way(rest, Needs::Set, &mut visit),
            }
        })
    }

    /// The position whose sorted heaps are these, with a natural number in place of one.
    fn with_heap(
        &mut self,
        id: GameId,
        heaps: Range<usize>,
        tally: Option<Tally>,
        mut place: usize,
        heap: Word,
    ) -> Option<Word> {
        let old = (self.arena.0[heaps.start + place], place);
        self.arena.0.extend([0; Tally::WORDS]);
        let start = self.arena.0.len();
        self.spend(1 + heaps.len() / 16)?;
        self.arena.0.extend_from_within(heaps);
        let items = &mut self.arena.0[start..];
        while place > 0 && items[place - 1] > heap {
            (items[place], place) = (items[place - 1], place - 1);
        }
        while items.get(place + 1).is_some_and(|next| *next < heap) {
            (items[place], place) = (items[place + 1], place + 1);
        }
        items[place] = heap;
        let drops_zeros = self.spec[id].coordinates[0].kind == CoordinateKind::Heaps;
        let start = start + usize::from(drops_zeros && heap == 0);
        let heaps = match tally.filter(|_| drops_zeros && Tally::HEAPS.contains(&heap)) {
            Some(tally) => {
                let tally = tally.after_move(&self.arena.0[start..], old, (heap, place));
                self.arena.seal_heaps(start, tally)?
            }
            None => self.arena.seal(Kind::List, start)?,
        };
        self.arena.add(Kind::Single, &[id.0 as Word, heaps])
    }

    pub fn valuation(&mut self, valuation: Valuation, position: Word) -> Option<Word> {
        self.require_position(position)?;
        match valuation {
            Valuation::Options => {
                let start = self.gather(|this, push| this.each_move(position, None, push))?;
                let mut options = self.pending.split_off(start);
                self.spend(8 * options.len())?;
                options.sort_unstable_by(|a, b| self.arena.compare(*a, *b));
                options.dedup_by(|a, b| self.arena.compare(*a, *b).is_eq());
                self.arena.add(Kind::List, &options)
            }
            Valuation::Terminal => {
                let mut has_move = false;
                self.each_move(position, None, &mut |_, _| {
                    has_move = true;
                    Some(true)
                })?;
                Some(truth(!has_move))
            }
            Valuation::Components if words::kind(position) == Kind::Single => {
                self.arena.add(Kind::List, &[position])
            }
            Valuation::Components => Some(words::handle(Kind::List, words::cells(position))),
            Valuation::Grundy => self.value(ValueKind::Grundy, position),
            Valuation::P => Some(truth(self.value(ValueKind::Grundy, position)? == 0)),
            Valuation::N => Some(truth(self.value(ValueKind::Grundy, position)? != 0)),
            Valuation::Misere => self.value(ValueKind::Misere, position),
            Valuation::MisereP => Some(truth(self.value(ValueKind::Misere, position)? == 0)),
            Valuation::Remoteness => self.value(ValueKind::Remoteness, position),
            Valuation::Draw | Valuation::Genus | Valuation::Conway(_) | Valuation::Wild => None,
        }
    }

    pub fn value(&mut self, value_kind: ValueKind, position: Word) -> Option<Word> {
        if words::kind(position) == Kind::Sum {
            // Any other kind of value plays a sum out, which is left to the interpreter.
            let parts = Some(words::cells(position)).filter(|_| value_kind == ValueKind::Grundy);
            return parts?.try_fold(0, |total, cell| {
                Some(total ^ self.value(value_kind, self.arena.0[cell])?)
            });
        }
        self.remembered(value_kind as usize, position, |this| {
            let start = this.pending.len();
            this.each_move(position, None, &mut |this, target| {
                let value = this.value(value_kind, target)?;
                this.pending.push(value);
                (this.pending.len() < 1 << 21).then_some(true)
            })?;
            this.spend(24)?;
            let values = &this.pending[start..];
            let value = match value_kind {
                _ if values.is_empty() => value_kind.is_misere().into(),
                ValueKind::Remoteness => {
                    1 + values
                        .iter()
                        .filter(|value| *value % 2 == 0)
                        .min()
                        .or(values.iter().max())?
                }
                _ => this.finish_mex(start),
            };
            this.pending.truncate(start);
            Some(value)
        })
    }

    #[inline(never)]
    pub fn call(&mut self, id: FunctionId, arguments: &[Expr]) -> Option<Word> {
        let given = match self.spec[id].kind {
            FunctionKind::Value(_) => self.eval(&arguments[0])?,
            _ => {
                let start = self.push_each(arguments)?;
                self.finish(Kind::List, start)?
            }
        };
        self.called(id, given)
    }

    /// `given` is the position for a `value`, and else the list of arguments.
    #[inline(always)]
    pub fn called(&mut self, id: FunctionId, given: Word) -> Option<Word> {
        let function = &self.spec[id];
        if let FunctionKind::Value(game) = function.kind {
            (words::kind(given) == Kind::Single && self.arena.items(given)[0] == game.0 as Word)
                .then_some(())?;
            if let Some(program) = &self.prepared.programs[id.0]
                && let Some(tally) = self.arena.tally(self.arena.items(given)[1])
                && tally.outline != 0
            {
                self.usage.record(game, 1, program.rules_that_apply(tally));
                let (shared, own, meter) = (self.shared, &mut self.own, &mut self.meter);
                return Run { program, subject: RECURSIONS + id.0, shared, own, meter }
                    .value(tally);
            }
        }
        self.remembered(RECURSIONS + id.0, given, |this| {
            match function.kind {
                FunctionKind::Plain => {}
                FunctionKind::Value(_) => this.require_position(given)?,
                FunctionKind::Class => this.require_position(this.arena.items(given)[0])?,
            }
            this.in_frame(given, function.body.slots, |this| this.eval(&function.body.expr))
        })
    }

    #[inline(always)]
    fn remembered(
        &mut self,
        subject: usize,
        argument: Word,
        work: impl FnOnce(&mut Self) -> Option<Word>,
    ) -> Option<Word> {
        let start = self.keys.len();
        let short = ShortKey::of(&self.arena, subject, argument);
        if short.is_none() {
            memo::encode_scalar(subject as Word, &mut self.keys);
            memo::encode(&self.arena, argument, &mut self.keys)?;
        }
        self.spend(6 + (self.keys.len() - start) / 16)?;
        let key = short.map(Key::Short).or_else(|| Key::new(&self.keys[start..]))?;
        let result = match self.shared.get(key).or_else(|| self.own.get(key)) {
            Some(known) => known,
            None if self.depth >= GREATEST_DEPTH => return None,
            None => {
                let before = self.meter.work();
                self.depth += 1;
                let result = crate::base::stack::ensure(|| work(self))?;
                self.depth -= 1;
                let is_dear = subject < RECURSIONS || self.meter.work() - before >= WORTH_KEEPING;
                if is_dear && !words::is_handle(result) {
                    self.meter.keep(40 + self.keys.len() - start).ok()?;
                    let key = short.map(Key::Short).or_else(|| Key::new(&self.keys[start..]))?;
                    self.own.insert(key, result);
                }
                result
            }
        };
        self.keys.truncate(start);
        Some(result)
    }
}
