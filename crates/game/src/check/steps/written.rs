//! One step as it is written, such as `4 + 8 = 12 (left: 4 6 12)`.

use frac_core::Frac;
use make24_expr::{Expr, Faces, Node, Notation, Op, Operands, read_card};
use make24_solver::Position;

use super::Work;
use super::routes::{Route, routes};
use crate::check::Verdict;
use crate::check::cards::Unused;
use crate::check::equation::{Equation, is_bare_number};
use crate::check::finding::Finding;
use crate::check::table::Table;

pub(super) struct Written<'a> {
    pub expr: Expr,
    /// The numbers that are said to be left. `None` is one that cannot be read.
    pub list: Option<Vec<Option<Frac>>>,
    others: Equation<'a>,
    faces: Faces,
}

impl<'a> Written<'a> {
    /// Reads the sides of a step, in which `fractions` may stand as single numbers.
    pub fn read(
        sides: &[&'a str],
        list: Option<&str>,
        fractions: &[Frac],
        faces: Faces,
    ) -> Result<Self, Finding> {
        let mut others =
            Equation::read(sides, |side| Expr::parse_with_cards(side, fractions, faces))?;
        let mut expr = others.take_answer(|side| !is_bare_number(side));
        // A step must calculate. So `-1/2` is a sign before 1/2 if that is on the table, and else
        // `1 / 2` is a division even when it is.
        let is_signed = sides[0].starts_with(['-', '−']) && !sides[0].contains(' ');
        let size =
            (is_signed && is_bare_number(&expr)).then(|| expr.eval().ok()).flatten().map(|it| -&it);
        if let Some(size) = size.filter(|it| !it.is_integer() && fractions.contains(it)) {
            expr = negated(size);
        } else if let [Node::Number(number)] = expr.nodes()
            && !number.is_integer()
        {
            let (above, below) = number.to_big().into_owned().into_raw();
            expr = Expr::binary(Op::Div, Expr::number(above), Expr::number(below));
        }
        Ok(Self { expr, list: list.map(|list| read_list(list, faces)), others, faces })
    }

    /// Whether it combines more than two numbers.
    pub fn is_compound(&self) -> bool {
        self.expr.numbers().nth(2).is_some()
    }

    /// The ways to play it in `position` that agree with all that is written, and its text.
    pub fn play(
        &self,
        position: &Position,
        work: &mut Work,
    ) -> Result<(Vec<Route>, String), Verdict> {
        work.spend(Work::MOVE)?;
        let mut table = Table::of(position.puzzle(), self.faces);
        (table.rules.any_subset, table.rules.in_order) = (true, false);
        let (expr, value) = table.calculate(self.as_step(position))?;
        if expr.nodes().len() == 1 {
            return Err(Finding::NotAStep.into());
        }
        let fail = |fault| Verdict::new(fault, Some(value.clone()));
        let mut routes = routes(position, &expr, work).map_err(fail)?;
        self.others.confirm(&value, |_| false).map_err(fail)?;
        if !routes.iter().any(|route| self.lists(&route.position)) {
            return Err(fail(Finding::WrongList(routes[0].position.numbers().to_vec())));
        }
        routes.retain(|route| self.lists(&route.position));
        let text = match &routes[0].moves[..] {
            [only] => position.step(only).equation(Notation::Ascii),
            _ => format!("{expr} = {value}"),
        };
        Ok((routes, text))
    }

    /// Alone, `-3` is a sign before 3 even when -3 is on the table.
    fn as_step(&self, position: &Position) -> Expr {
        match self.expr.nodes() {
            [Node::Number(number)]
                if number.is_negative() && position.numbers().contains(&-number) =>
            {
                negated(-number)
            }
            _ => self.expr.clone(),
        }
    }

    /// Whether the list, if there is one, names just the numbers of `position`.
    fn lists(&self, position: &Position) -> bool {
        let (Some(list), numbers) = (&self.list, position.numbers()) else { return true };
        if position.puzzle().rules().in_order {
            return list.iter().map(Option::as_ref).eq(numbers.iter().map(Some));
        }
        let mut unlisted = Unused::all(numbers);
        list.iter().all(|it| it.as_ref().is_some_and(|it| unlisted.take(it))) && unlisted.is_empty()
    }
}

fn negated(number: Frac) -> Expr {
    Expr::apply(Op::Negate, Operands::One([Expr::number(number)]))
}

/// Reads numbers in any notation. What is neither a card nor holds a digit is markup.
fn read_list(list: &str, faces: Faces) -> Vec<Option<Frac>> {
    let items = list.split(|it: char| it.is_whitespace() || ",，、;".contains(it));
    let items =
        items.map(|item| item.trim_matches(|it| r"$*`[]".contains(it)).trim_end_matches('\\'));
    let read = |item: &str| match read_card(item, faces) {
        Ok(card) => Some(Some(card)),
        Err(_) if !item.contains(char::is_numeric) => None,
        Err(_) => Some(item.parse().ok().filter(is_bare_number).and_then(|it| it.eval().ok())),
    };
    items.filter_map(read).take(make24_solver::MAX_CARDS + 1).collect()
}
