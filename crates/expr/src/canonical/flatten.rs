//! Flat forms, and what the essential level strips from them.

use std::borrow::Cow;

use frac_core::Frac;
use smallvec::SmallVec;

use super::Distinct;
use super::forms::{Form, Forms, Kind};
use crate::Basic;

impl Forms {
    /// Merges the operands into one sum or product.
    ///
    /// The result stays open: more members may join it, so nothing in it is cancelled yet.
    pub(super) fn flatten(&mut self, op: Basic, left: Form, right: Form, value: &Frac) -> Form {
        let kind = Kind::of(op);
        if self.level == Distinct::Essential && kind == Kind::Product && value.is_zero() {
            return self.number(value);
        }
        let [left, right] = [left, right].map(|operand| {
            if self.shapes[operand.shape()].kind == kind { operand } else { self.close(operand) }
        });
        // A sum takes its terms' signs as their sides. A product moves them outward.
        let (negated, left_inverse, right_inverse) = if kind == Kind::Sum {
            let negated = value.is_negative();
            (negated, left.flag() ^ negated, right.flag() ^ negated ^ (op == Basic::Sub))
        } else {
            (left.flag() ^ right.flag(), false, op == Basic::Div)
        };
        let start = self.members.len();
        self.append(kind, start, left.plain().flipped_if(left_inverse));
        self.append(kind, start, right.plain().flipped_if(right_inverse));
        let size = if negated { Cow::Owned(-value) } else { Cow::Borrowed(value) };
        self.intern(kind, start, &size).flipped_if(negated)
    }

    /// Adds `member` to the shape in the making, or its own members if it is of the same kind.
    #[inline(always)]
    fn append(&mut self, kind: Kind, start: usize, member: Form) {
        let shape = &self.shapes[member.shape()];
        if shape.kind == kind {
            for place in shape.start..shape.start + shape.length {
                self.insert(start, self.members[place as usize].flipped_if(member.flag()));
            }
            return;
        }
        let padding = if kind == Kind::Sum { shape.value.is_zero() } else { shape.value.is_one() };
        if !(padding && self.level == Distinct::Essential) {
            self.insert(start, member);
        }
    }

    /// Adds `member` to the sorted members from `start` on.
    #[inline(always)]
    fn insert(&mut self, start: usize, mut member: Form) {
        for earlier in &mut self.members[start..] {
            (*earlier, member) = (member.min(*earlier), member.max(*earlier));
        }
        self.members.push(member);
    }

    /// The class of `form` as a finished part, which no more members will join.
    #[inline]
    pub fn close(&mut self, form: Form) -> Form {
        let shape = &self.shapes[form.shape()];
        if self.level < Distinct::Essential || !matches!(shape.kind, Kind::Sum | Kind::Product) {
            return form;
        }
        let closed = shape.closed.unwrap_or_else(|| self.strip(form.plain()));
        self.shapes[form.shape()].closed = Some(closed);
        closed.flipped_if(form.flag())
    }

    fn strip(&mut self, form: Form) -> Form {
        let shape = &self.shapes[form.shape()];
        let (kind, value) = (shape.kind, shape.value.clone());
        if value.is_zero() {
            return self.number(&value);
        }
        let members = self.members_of(shape);
        if members.len() > 1 && !self.may_cancel(members) {
            return form;
        }
        let mut members = SmallVec::<[Form; 16]>::from_slice(members);
        while let Some((first, second)) = self.cancelling_pair(&members) {
            members.remove(first.max(second));
            members.remove(first.min(second));
        }
        match *members {
            [] => self.number(&Frac::ONE),
            // A lone divisor stays a product, as it is worth the member's reciprocal.
            [only] if kind == Kind::Sum || !only.flag() => only,
            _ => {
                let start = self.members.len();
                self.members.extend_from_slice(&members);
                self.intern(kind, start, &value)
            }
        }
    }

    #[inline]
    fn may_cancel(&self, members: &[Form]) -> bool {
        let value = |member: &Form| &self.shapes[member.shape()].value;
        let is_matched = |b: &Form| members.iter().any(|a| !a.flag() && value(a) == value(b));
        members.iter().any(|b| b.flag() && is_matched(b))
    }

    /// The places of two members of equal value on opposite sides. Where there is a choice,
    /// identical members go first, and then the first in the order of structure.
    fn cancelling_pair(&self, members: &[Form]) -> Option<(usize, usize)> {
        let value = |place: usize| &self.shapes[members[place].shape()].value;
        let side =
            |inverse: bool| (0..members.len()).filter(move |&i| members[i].flag() == inverse);
        let pairs = side(true).flat_map(|b| side(false).map(move |a| (a, b)));
        pairs.filter(|&(a, b)| value(a) == value(b)).min_by(|&(a, b), &(c, d)| {
            let differ = |x: usize, y: usize| members[x].shape() != members[y].shape();
            let order = |x: usize, y: usize| self.compare(members[x], members[y]);
            (value(a).cmp(value(c)))
                .then(differ(a, b).cmp(&differ(c, d)))
                .then_with(|| order(a, c))
                .then_with(|| order(b, d))
        })
    }
}
