//! A brute force on num-rational's big type, written from the definitions. It shares no code with
//! the solver: not its numbers, its rules, its canonical forms or its measure of simplicity.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use frac_core::BigRational as Q;
use make24_solver::{Rules, Sign};
use num_traits::{One, Signed, ToPrimitive, Zero};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tree {
    pub value: Q,
    pub step: Option<(char, Rc<Tree>, Rc<Tree>)>,
}

pub fn card(value: Q) -> Rc<Tree> {
    Rc::new(Tree { value, step: None })
}

/// The tree `a op b`, if the rules allow that step. It knows only squares and cubes among powers.
pub fn step(rules: Rules, op: char, a: &Rc<Tree>, b: &Rc<Tree>) -> Option<Rc<Tree>> {
    let value = match op {
        '+' => &a.value + &b.value,
        '-' => &a.value - &b.value,
        '*' => &a.value * &b.value,
        '^' if !b.value.is_integer() => return None,
        '^' => a.value.pow(b.value.to_i32().filter(|it| (2..=3).contains(it))?),
        _ if b.value.is_zero() => return None,
        _ => &a.value / &b.value,
    };
    let sign_fits = match rules.sign {
        Sign::Any => true,
        Sign::NotNegative => !value.is_negative(),
        Sign::Positive => value.is_positive(),
    };
    let ops = rules.ops.to_string();
    let is_short = |part: String| part.trim_start_matches('-').len() <= rules.max_digits.into();
    let size_fits =
        !ops.contains('^') || value.to_string().split('/').map(Into::into).all(is_short);
    (sign_fits && size_fits && (rules.fractions || value.is_integer()) && ops.contains(op))
        .then(|| Rc::new(Tree { value, step: Some((op, a.clone(), b.clone())) }))
}

/// Every legal tree, some more than once.
pub fn trees(cards: &[Q], rules: Rules) -> Vec<Rc<Tree>> {
    let mut by_mask: Vec<Vec<Rc<Tree>>> = vec![Vec::new(); 1 << cards.len()];
    for mask in 1..by_mask.len() {
        if mask.is_power_of_two() {
            by_mask[mask].push(card(cards[mask.ilog2() as usize].clone()));
        }
        for left in (1..mask).filter(|left| left & !mask == 0) {
            let mut made = Vec::new();
            for a in &by_mask[left] {
                for b in &by_mask[mask ^ left] {
                    made.extend("+-*/".chars().filter_map(|op| step(rules, op, a, b)));
                }
            }
            by_mask[mask].extend(made);
        }
    }
    if rules.any_subset { by_mask.concat() } else { by_mask.pop().unwrap() }
}

/// Cards, fractional step, negative step, kinds of operator, brackets, largest step.
pub type Cost = (usize, bool, bool, usize, usize, Q);

pub fn cost(tree: &Tree) -> Cost {
    let (mut cards, mut brackets, mut steps, mut ops) = (0, 0, Vec::new(), BTreeSet::new());
    let mut pending = vec![tree];
    while let Some(tree) = pending.pop() {
        let Some((op, a, b)) = &tree.step else {
            cards += 1;
            brackets += usize::from(tree.value.is_negative() || !tree.value.is_integer());
            continue;
        };
        let is_sum = |tree: &Tree| tree.step.as_ref().is_some_and(|it| "+-".contains(it.0));
        brackets += usize::from(!is_sum(tree) && is_sum(a));
        brackets += usize::from(is_sum(b) || !is_sum(tree) && b.step.is_some());
        steps.push(&tree.value);
        ops.insert(op);
        pending.extend([&**a, &**b]);
    }
    let fractional = steps.iter().any(|step| !step.is_integer());
    let negative = steps.iter().any(|step| step.is_negative());
    let largest = steps.iter().map(|step| step.abs()).max().unwrap_or_default();
    (cards, fractional, negative, ops.len(), brackets, largest)
}

/// For each class at `level` (0 for trees to 3 for essential), the least `cost` of a member.
pub fn classes<C: Ord + Clone>(
    solutions: &[Rc<Tree>],
    level: usize,
    cost: impl Fn(&Rc<Tree>) -> C,
) -> BTreeMap<String, C> {
    let mut classes = BTreeMap::new();
    for tree in solutions {
        let best = classes.entry(key(tree, level)).or_insert_with(|| cost(tree));
        *best = cost(tree).min(best.clone());
    }
    classes
}

pub fn key(tree: &Tree, level: usize) -> String {
    match (level, &tree.step) {
        (0 | 1, None) => format!("[{}]", tree.value),
        (0 | 1, Some((op, a, b))) => {
            let mut sides = [key(a, level), key(b, level)];
            if level == 1 && "+*".contains(*op) {
                sides.sort();
            }
            format!("({}{op}{})", sides[0], sides[1])
        }
        (2, _) => format!("{:?}", flat(tree)),
        _ => {
            let (negated, form) = flat(tree);
            let (flip, form) = essential(&form);
            format!("{:?}", (negated != flip && !form.value.is_zero(), form))
        }
    }
}

/// A number (kind `n`), power (`^`), sum (`+`) or product (`*`). `sides[1]` is subtracted or divided by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Flat {
    kind: char,
    value: Q,
    sides: [Vec<Flat>; 2],
}

fn number(value: Q) -> Flat {
    Flat { kind: 'n', value, sides: Default::default() }
}

/// Puts a member, or its own members if it is of the same kind, on a side of `parent`.
fn absorb(parent: &mut Flat, member: Flat, inverse: bool) {
    if member.kind == parent.kind {
        for (side, members) in member.sides.into_iter().enumerate() {
            parent.sides[side ^ usize::from(inverse)].extend(members);
        }
    } else {
        parent.sides[usize::from(inverse)].push(member);
    }
    parent.sides.iter_mut().for_each(|side| side.sort());
}

/// Whether the form is negated, and the form.
fn flat(tree: &Tree) -> (bool, Flat) {
    let Some((op, a, b)) = &tree.step else { return (false, number(tree.value.clone())) };
    let ((a_negated, a), (b_negated, b)) = (flat(a), flat(b));
    if *op == '^' {
        let signed = |negated: bool, it| Flat {
            sides: [vec![it], vec![]],
            ..number(Q::from_integer(i32::from(negated).into()))
        };
        let sides = [vec![signed(a_negated, a)], vec![signed(b_negated, b)]];
        return (false, Flat { kind: '^', value: tree.value.clone(), sides });
    }
    let is_sum = "+-".contains(*op);
    let negated = if is_sum { tree.value.is_negative() } else { a_negated != b_negated };
    let value = if negated { -&tree.value } else { tree.value.clone() };
    let mut form = Flat { kind: if is_sum { '+' } else { '*' }, ..number(value) };
    absorb(&mut form, a, is_sum && a_negated != negated);
    absorb(&mut form, b, "-/".contains(*op) != (is_sum && b_negated != negated));
    (negated, form)
}

fn essential(form: &Flat) -> (bool, Flat) {
    if form.kind == 'n' || form.value.is_zero() {
        return (false, number(form.value.clone()));
    }
    let is_sum = form.kind == '+';
    let (mut negated, mut bare) = (false, Flat { sides: Default::default(), ..form.clone() });
    for (side, members) in form.sides.iter().enumerate() {
        for (flip, member) in members.iter().map(essential) {
            negated ^= flip && !is_sum;
            absorb(&mut bare, member, (side == 1) != (flip && is_sum));
        }
    }
    if negated {
        bare.value = -bare.value;
    }
    let padding = if is_sum { Q::zero() } else { Q::one() };
    bare.sides.iter_mut().for_each(|side| side.retain(|member| member.value != padding));
    for must_be_identical in [true, false] {
        let [with, against] = &mut bare.sides;
        against.retain(|b| {
            let cancels = |a: &Flat| if must_be_identical { a == b } else { a.value == b.value };
            with.iter().position(cancels).map(|place| with.remove(place)).is_none()
        });
    }
    match (&bare.sides[0][..], &bare.sides[1][..]) {
        ([], []) => (negated, number(Q::one())),
        ([only], []) => (negated, only.clone()),
        ([], [only]) if is_sum => (true, only.clone()),
        _ => (negated, bare),
    }
}
