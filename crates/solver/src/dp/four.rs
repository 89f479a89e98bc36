//! A quick proof that four small cards miss a target.
//!
//! Undo the last steps of a solution, and the target is just a fifth number: one of the five is
//! made from two pairs of the others. That leaves 15 groupings, which are tried side by side. Only
//! sizes are compared, and only modulo 2^32, so a match proves nothing but a miss is certain.

use frac_core::Frac;
use frac_core::search::Quick;

use super::vector::vectorised;

const LANES: usize = 16;

/// A number for each grouping.
type Lanes = [u32; LANES];

/// In each column, the places of two pairs and of the number left over. The last is a repeat.
const GROUPINGS: [[usize; LANES]; 5] = [
    [1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [2, 3, 4, 2, 3, 4, 1, 3, 4, 1, 2, 4, 1, 2, 3, 3],
    [3, 2, 2, 3, 2, 2, 3, 1, 1, 2, 1, 1, 2, 1, 1, 1],
    [4, 4, 3, 4, 4, 3, 4, 4, 3, 4, 4, 2, 3, 3, 2, 2],
    [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4],
];

/// Whether no expression over all four `cards` makes `target`, as far as that is quick to see.
pub(super) fn rules_out(cards: &[Frac; 4], target: &Frac) -> bool {
    let (mut above, mut below) = ([0; 5], [0; 5]);
    for (place, number) in cards.iter().chain([target]).enumerate() {
        // The difference of two of these is exact, so its size is right.
        let Some((p @ -0xffff..=0xffff, q @ ..=0xffff)) = number.to_pair() else { return false };
        (above[place], below[place]) = (p.unsigned_abs() as u32, q as u32);
    }
    // With whole numbers as a constant, most products compile away.
    vectorised::<Quick, _>(
        #[inline(always)]
        || !if below == [1; 5] { any_match(&above, &[1; 5]) } else { any_match(&above, &below) },
    )
}

#[inline(always)]
fn any_match(above: &[u32; 5], below: &[u32; 5]) -> bool {
    let mut rows = [[[0; LANES]; 2]; 5];
    for (row, places) in rows.iter_mut().zip(&GROUPINGS) {
        for i in 0..LANES {
            (row[0][i], row[1][i]) = (above[places[i]], below[places[i]]);
        }
    }
    let [a, b, c, d, [r, s]] = rows;
    let (firsts, seconds) = (results(a, b), results(c, d));
    let mut matches = [0_u32; LANES];
    for [p, q] in &firsts {
        let (ps, qs, pr, qr) = (times(p, &s), times(q, &s), times(p, &r), times(q, &r));
        for [m, n] in &seconds {
            // Cleared of denominators, each relation of p/q, m/n and r/s holds even with zeros.
            let (x, y, z) = (times(&ps, n), times(&qs, m), times(&qr, n));
            let (u, v, w) = (times(&qr, m), times(&pr, n), times(&ps, m));
            for i in 0..LANES {
                let is_sum = (x[i].wrapping_add(y[i]) == z[i])
                    | (x[i].wrapping_add(z[i]) == y[i])
                    | (y[i].wrapping_add(z[i]) == x[i]);
                matches[i] |= u32::from(is_sum | (x[i] == u[i]) | (y[i] == v[i]) | (z[i] == w[i]));
            }
        }
    }
    matches != [0; LANES]
}

/// The five sizes that two fractions make.
#[inline(always)]
fn results([p, q]: [Lanes; 2], [m, n]: [Lanes; 2]) -> [[Lanes; 2]; 5] {
    let (pn, qm, qn) = (times(&p, &n), times(&q, &m), times(&q, &n));
    let (mut sum, mut difference) = (pn, pn);
    for i in 0..LANES {
        (sum[i], difference[i]) = (pn[i].wrapping_add(qm[i]), pn[i].abs_diff(qm[i]));
    }
    [[sum, qn], [difference, qn], [times(&p, &m), qn], [pn, qm], [qm, pn]]
}

#[inline(always)]
fn times(left: &Lanes, right: &Lanes) -> Lanes {
    let mut product = *left;
    for i in 0..LANES {
        product[i] = left[i].wrapping_mul(right[i]);
    }
    product
}
