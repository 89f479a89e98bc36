//! The table that stores each form once, so that comparing forms is comparing integers.

use std::cmp::Ordering;

use frac_core::Frac;
use frac_core::search::Number;
use hashbrown::HashTable;

use super::Distinct;
use crate::{Basic, Op, Operands};

/// Builds canonical forms one operation at a time, for callers that classify many expressions.
///
/// Two parts with the same [`Form`] can replace each other in any expression without changing its
/// class. Whole expressions are in the same class when they [`close`](Self::close) to the same form.
#[derive(Debug)]
pub struct Forms {
    pub(super) level: Distinct,
    pub(super) shapes: Vec<Shape>,
    /// The members of every shape, end to end.
    pub(super) members: Vec<Form>,
    index: HashTable<(u32, u32)>,
    /// Some results of [`join`](Self::join), by a hash of its arguments. Hands with equal cards ask
    /// for the same ones again and again.
    recent: Vec<Option<(Basic, [Form; 3])>>,
}

/// The size of [`Forms::recent`], which is not worth its memory until there are a tenth as many shapes.
const RECENT: usize = 1 << 10;

/// A handle to a form in one [`Forms`].
///
/// It is a shape's number and a flag. The flag means "negated" on a whole form, and "subtracted"
/// or "divided by" on a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form(u32);

#[derive(Debug)]
pub(super) struct Shape {
    pub value: Frac,
    pub kind: Kind,
    pub start: u32,
    pub length: u32,
    /// What [`Forms::close`] gave, once it has been asked.
    pub closed: Option<Form>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    /// The members of a sum or a product are sorted, except at the `tree` level.
    Sum,
    Product,
    /// Any other operator. Its members are its operands, in order, flagged if they are negated.
    Part(Op),
}

impl Kind {
    #[inline]
    pub(super) fn of(op: Basic) -> Self {
        if op.is_additive() { Self::Sum } else { Self::Product }
    }
}

impl Form {
    /// A small number that no other form of the same [`Forms`] has.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn shape(self) -> usize {
        self.index() >> 1
    }

    #[inline]
    pub(super) fn flag(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) fn flipped_if(self, flip: bool) -> Self {
        Self(self.0 ^ u32::from(flip))
    }

    #[inline]
    pub(super) fn plain(self) -> Self {
        Self(self.0 & !1)
    }
}

impl Forms {
    /// An empty table for one level.
    pub fn new(level: Distinct) -> Self {
        let (shapes, members, index, recent) = Default::default();
        Self { level, shapes, members, index, recent }
    }

    /// Forgets every form and sets the level, keeping the memory.
    pub fn reset(&mut self, level: Distinct) {
        self.level = level;
        self.shapes.clear();
        self.members.clear();
        self.index.clear();
        self.recent.clear();
    }

    /// Makes room for about `count` more forms.
    pub fn reserve(&mut self, count: usize) {
        self.shapes.reserve(count);
        self.members.reserve(4 * count);
        self.index.reserve(count, |&(_, hash)| spread(hash));
    }

    /// The bytes that the forms take.
    pub fn memory(&self) -> usize {
        size_of_val(&*self.shapes) + size_of_val(&*self.members) + self.index.len() * 24
    }

    /// The form of a single number.
    pub fn number(&mut self, value: &Frac) -> Form {
        self.intern(Kind::Number, self.members.len(), value)
    }

    /// The form of `left op right`, whose exact value the caller passes as `value`.
    #[inline]
    pub fn join(&mut self, op: Basic, left: Form, right: Form, value: &Frac) -> Form {
        if self.level < Distinct::Algebraic {
            return self.binary(op, left, right, value);
        }
        let key =
            (u64::from(left.0) << 32 | u64::from(right.0) << 2 | op as u64).wrapping_mul(SPREAD);
        let place = (key >> (64 - RECENT.ilog2())) as usize;
        if let Some(&Some((known, [a, b, form]))) = self.recent.get(place)
            && (known == op) & (a == left) & (b == right)
        {
            return form;
        }
        let form = self.flatten(op, left, right, value);
        if self.shapes.len() > RECENT / 10 {
            self.recent.resize(RECENT, None);
            self.recent[place] = Some((op, [left, right, form]));
        }
        form
    }

    /// Like [`join`](Self::join), for any operator.
    pub fn apply(&mut self, op: Op, operands: Operands<Form>, value: &Frac) -> Form {
        let (is_flat, is_essential) =
            (self.level >= Distinct::Algebraic, self.level == Distinct::Essential);
        match (op.basic(), operands) {
            (Some(op), Operands::Two([left, right])) => return self.join(op, left, right, value),
            _ if is_essential && value.is_zero() => return self.number(value),
            (_, Operands::One([only])) if is_flat && op == Op::Negate => {
                return only.flipped_if(true);
            }
            (_, Operands::One([only])) if is_essential && self.value(only) == *value => {
                return only;
            }
            _ => {}
        }
        let operands = operands.map(|operand| self.close(operand));
        let start = self.members.len();
        self.members.extend_from_slice(&operands);
        self.intern(Kind::Part(op), start, value)
    }

    /// The value of the expressions that have this form.
    #[inline]
    pub fn value(&self, form: Form) -> Frac {
        let size = &self.shapes[form.shape()].value;
        if form.flag() { -size } else { size.clone() }
    }

    /// Below the algebraic level, a sum or a product keeps just its two operands as members.
    fn binary(&mut self, op: Basic, left: Form, right: Form, value: &Frac) -> Form {
        let start = self.members.len();
        self.members.extend([left, right.flipped_if(!op.is_commutative())]);
        if self.level == Distinct::Commutative {
            self.members[start..].sort_unstable();
        }
        self.intern(Kind::of(op), start, value)
    }

    /// Takes the members from `start` on as a shape, or drops them if that shape is already here.
    #[inline(always)]
    pub(super) fn intern(&mut self, kind: Kind, start: usize, value: &Frac) -> Form {
        let members = &self.members[start..];
        let seed = if kind == Kind::Number { value.fingerprint() } else { 0 };
        let sum =
            members.iter().fold(seed ^ (u64::from(kind == Kind::Sum) << 32), |hash, member| {
                (hash.rotate_left(26) ^ u64::from(member.0)).wrapping_mul(SPREAD)
            });
        let hash = (sum >> 32) as u32;
        let same = |&(number, known): &(u32, u32)| {
            known == hash && {
                let shape = &self.shapes[number as usize];
                shape.kind == kind
                    && shape.length as usize == members.len()
                    && self.members_of(shape).iter().zip(members).all(|(a, b)| a == b)
                    && (kind != Kind::Number || shape.value == *value)
            }
        };
        if let Some(&(number, _)) = self.index.find(spread(hash), same) {
            self.members.truncate(start);
            return Form(number << 1);
        }
        let (number, length) = (self.shapes.len() as u32, members.len() as u32);
        self.index.insert_unique(spread(hash), (number, hash), |&(_, hash)| spread(hash));
        let value = value.clone();
        self.shapes.push(Shape { value, kind, start: start as u32, length, closed: None });
        Form(number << 1)
    }

    #[inline(always)]
    pub(super) fn members_of(&self, shape: &Shape) -> &[Form] {
        &self.members[shape.start as usize..][..shape.length as usize]
    }

    /// Orders forms by their structure, whatever order they were made in.
    pub(super) fn compare(&self, a: Form, b: Form) -> Ordering {
        if a.shape() == b.shape() {
            return Ordering::Equal;
        }
        let rank = |form: Form| self.shapes[form.shape()].length;
        rank(a).cmp(&rank(b)).then_with(|| self.describe(a.plain()).cmp(&self.describe(b.plain())))
    }

    /// A text that depends on the form's structure alone.
    pub(super) fn describe(&self, form: Form) -> String {
        // Members are older than their shape, so two passes over the numbers replace recursion.
        let mut needed = std::collections::BTreeMap::new();
        let mut pending = vec![form];
        while let Some(next) = pending.pop() {
            if needed.insert(next.shape(), String::new()).is_none() {
                pending.extend(self.members_of(&self.shapes[next.shape()]));
            }
        }
        for number in needed.keys().copied().collect::<Vec<_>>() {
            let shape = &self.shapes[number];
            let members = self.members_of(shape).iter();
            let parts = members.map(|it| (it.flag(), needed[&it.shape()].as_str())).collect();
            let text = match shape.kind {
                Kind::Number => crate::Expr::number(&shape.value).to_string(),
                Kind::Sum => self.describe_chain(parts, ['0', '+', '-']),
                Kind::Product => self.describe_chain(parts, ['1', '*', '/']),
                Kind::Part(op) => describe_part(op, &parts),
            };
            needed.insert(number, text);
        }
        let text = needed.remove(&form.shape()).unwrap_or_default();
        if form.flag() { format!("-{text}") } else { text }
    }

    fn describe_chain(&self, mut parts: Vec<(bool, &str)>, signs: [char; 3]) -> String {
        let [first, with, against] = signs;
        if self.level != Distinct::Tree {
            parts.sort_unstable();
        }
        let mut text = String::from('(');
        if parts[0].0 {
            text.push(first);
        }
        for (place, (inverse, part)) in parts.into_iter().enumerate() {
            if place > 0 || inverse {
                text.extend([' ', if inverse { against } else { with }, ' ']);
            }
            text += part;
        }
        text + ")"
    }
}

/// A part as a call, such as `^(2, -3)`.
fn describe_part(op: Op, operands: &[(bool, &str)]) -> String {
    let signed =
        |&(negated, text): &(bool, &str)| if negated { format!("-{text}") } else { text.into() };
    format!("{op}({})", operands.iter().map(signed).collect::<Vec<_>>().join(", "))
}

const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
