//! The positions that a worked solution has reached, and taking the next step from them.

use std::hash::BuildHasher;

use frac_core::Frac;
use hashbrown::{HashMap, HashSet};
use make24_expr::{Expr, Faces, Op};
use make24_solver::{GaveUp, Move, Position, Solver};

use super::Work;
use super::routes::Route;
use super::written::Written;
use crate::check::Verdict;
use crate::check::finding::Finding;

/// It bounds the memory, and is more than a reply has room to list.
const MOST_POSITIONS: usize = 1 << 18;

/// Positions are named by their place in `visits`. The first is the start.
pub(super) struct Reached {
    visits: Vec<Visit>,
    /// Where the last step may have led.
    current: Vec<usize>,
    /// With backtracking all positions, and without it the current ones.
    known: HashMap<Position, usize>,
    /// Only with backtracking.
    index: Option<Index>,
    faces: Faces,
    work: Work,
}

struct Visit {
    position: Position,
    /// How it was first reached.
    parent: usize,
    moves: Vec<Move>,
    winnable: Option<bool>,
}

/// Finds the few positions from which a step could start, so that a long search reads in linear time.
#[derive(Default)]
struct Index {
    by_number: HashMap<Frac, Vec<usize>>,
    /// By the sum of the hashes of all their numbers.
    by_sum: HashMap<u64, Vec<usize>>,
}

impl Reached {
    pub fn new(start: Position, faces: Faces, backtracking: bool) -> Self {
        let index = backtracking.then(Index::default);
        let mut reached = Self {
            visits: Vec::new(),
            current: vec![0],
            known: HashMap::new(),
            index,
            faces,
            work: Work::default(),
        };
        reached.visit(start, 0, Vec::new());
        reached
    }

    /// The positions to which the last step may have led, the likeliest first.
    pub fn current(&self) -> &[usize] {
        &self.current
    }

    pub fn position(&self, id: usize) -> &Position {
        &self.visits[id].position
    }

    /// The moves from the start to a position.
    pub fn moves_to(&self, id: usize) -> Vec<Move> {
        let ids = std::iter::successors(Some(id), |&id| (id > 0).then(|| self.visits[id].parent));
        let visits: Vec<_> = ids.map(|id| &self.visits[id]).collect();
        visits.iter().rev().flat_map(|visit| visit.moves.clone()).collect()
    }

    pub fn read<'a>(&self, sides: &[&'a str], list: Option<&str>) -> Result<Written<'a>, Finding> {
        let Some(index) = &self.index else {
            return Written::read(
                sides,
                list,
                self.position(self.current[0]).numbers(),
                self.faces,
            );
        };
        // Any two numbers in a row may spell a fraction that some position holds.
        let divisions = Written::read(sides, list, &[], self.faces)?;
        let pairs = divisions.expr.numbers().zip(divisions.expr.numbers().skip(1));
        let quotients =
            pairs.filter_map(|(above, below)| above.checked_div(below)).flat_map(|it| [-&it, it]);
        let fractions: Vec<_> =
            quotients.filter(|it| !it.is_integer() && index.by_number.contains_key(it)).collect();
        if fractions.is_empty() {
            Ok(divisions)
        } else {
            Written::read(sides, list, &fractions, self.faces)
        }
    }

    /// Plays `step` from every position that it fits, and gives its text and its result.
    pub fn play(&mut self, step: &Written) -> Result<(String, Frac), Verdict> {
        self.work.earn();
        let (mut played, mut fault, mut ends) = (None, None::<Verdict>, Vec::new());
        for id in self.starts(step)? {
            match step.play(&self.visits[id].position, &mut self.work) {
                Ok((routes, text)) => {
                    let result = routes[0].moves.last().map(|last| last.result().clone());
                    played = played.or(result.map(|result| (text, result)));
                    ends.extend(routes.into_iter().map(|route| (id, route)));
                }
                // The fault of a position that holds the numbers says the most.
                Err(found) if fault.as_ref().is_none_or(|it| it.reason < found.reason) => {
                    fault = Some(found)
                }
                Err(_) => {}
            }
            self.work.spend(0)?;
        }
        let played = played.ok_or_else(|| fault.expect("the current position is always tried"))?;
        if self.visits.len() + ends.len() > MOST_POSITIONS {
            return Err(Finding::TooManyPositions.into());
        }
        if self.index.is_none() {
            self.known = HashMap::new();
        }
        let mut seen = HashSet::new();
        let ends = ends
            .into_iter()
            .map(|(parent, Route { position, moves, .. })| self.visit(position, parent, moves));
        self.current = ends.filter(|&id| seen.insert(id)).collect();
        Ok(played)
    }

    /// The positions from which `step` is tried: the current one first, then the newest.
    fn starts(&mut self, step: &Written) -> Result<Vec<usize>, Finding> {
        let Some(index) = &self.index else { return Ok(self.current.clone()) };
        let rules = self.position(0).puzzle().rules();
        // A number that the step itself signs or joins need not be on the table.
        let is_sure = |it: &&Frac| !it.is_negative();
        let is_whole =
            |it: &&Frac| !rules.ops.contains(Op::Join) || *it < &10.into() || !it.is_integer();
        let operands: Vec<_> = step.expr.numbers().filter(is_sure).filter(is_whole).collect();
        let listed = index.before(step).filter(|_| !(rules.in_order && rules.any_subset));
        let holders = operands.iter().map(|&it| index.by_number.get(it).map_or(&[][..], |it| it));
        let ids = listed.or_else(|| holders.min_by_key(|ids| ids.len()));
        self.work.spend(ids.map_or(self.visits.len(), <[_]>::len))?;
        let ids = ids.map_or_else(|| (0..self.visits.len()).collect(), <[_]>::to_vec);
        let holds =
            |&id: &usize| operands.iter().all(|it| self.position(id).numbers().contains(it));
        let others = ids.into_iter().rev().filter(|&id| id != self.current[0]).filter(holds);
        Ok([self.current[0]].into_iter().chain(others).collect())
    }

    fn visit(&mut self, position: Position, parent: usize, moves: Vec<Move>) -> usize {
        *self.known.entry(position).or_insert_with_key(|position| {
            let id = self.visits.len();
            self.index.iter_mut().for_each(|index| index.add(position.numbers(), id));
            self.visits.push(Visit { position: position.clone(), parent, moves, winnable: None });
            id
        })
    }

    /// Whether the target can be reached from a position. With no solver, only what is known is told.
    pub fn is_winnable(
        &mut self,
        id: usize,
        search: &mut Result<&mut Solver, GaveUp>,
    ) -> Result<bool, GaveUp> {
        let position = &self.visits[id].position;
        let is_winnable = match (self.visits[id].winnable, &mut *search) {
            (Some(known), _) => return Ok(known),
            _ if position.is_won() => true,
            (None, Ok(solver)) => {
                solver.is_solvable(position.puzzle()).inspect_err(|&it| *search = Err(it))?
            }
            (None, Err(gave_up)) => return Err(*gave_up),
        };
        self.visits[id].winnable = Some(is_winnable);
        let mut parent = self.visits[id].parent;
        while is_winnable && self.visits[parent].winnable.replace(true).is_none() {
            parent = self.visits[parent].parent;
        }
        Ok(is_winnable)
    }
}

impl Index {
    fn add(&mut self, numbers: &[Frac], id: usize) {
        self.by_sum.entry(self.sum(numbers)).or_default().push(id);
        for number in numbers {
            let ids = self.by_number.entry(number.clone()).or_default();
            ids.extend((ids.last() != Some(&id)).then_some(id));
        }
    }

    fn sum<'a>(&self, numbers: impl IntoIterator<Item = &'a Frac>) -> u64 {
        let hashes = numbers.into_iter().map(|number| self.by_number.hasher().hash_one(number));
        hashes.fold(0, u64::wrapping_add)
    }

    /// The positions that hold what a step lists as left, but with its operands for its result.
    fn before(&self, step: &Written) -> Option<&[usize]> {
        let small =
            Some(&step.expr).filter(|it| it.numbers().nth(make24_solver::MAX_CARDS).is_none());
        let (list, result) = (step.list.as_ref()?, small.map(Expr::eval)?.ok()?);
        let sum = self.sum(list.iter().flatten().chain(step.expr.numbers()));
        self.by_sum.get(&sum.wrapping_sub(self.sum([&result]))).map(|ids| &ids[..])
    }
}
