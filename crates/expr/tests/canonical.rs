//! Properties of the four levels of canonical form.

use std::collections::HashMap;

use make24_expr::{Basic, Distinct, Expr};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn random(rng: &mut ChaCha8Rng, size: usize) -> Expr {
    if size == 1 {
        return Expr::number(rng.random_range(0..6));
    }
    let left = rng.random_range(1..size);
    Expr::binary(Basic::ALL[rng.random_range(0..4)], random(rng, left), random(rng, size - left))
}

fn same(level: Distinct, a: &str, b: &str) -> bool {
    let key = |text| Expr::from_postfix(text).unwrap().canonical(level).unwrap();
    key(a) == key(b)
}

#[test]
fn each_level_only_merges_classes_of_the_one_before() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut parents = [HashMap::new(), HashMap::new(), HashMap::new()];
    for round in 0..30_000 {
        let expr = random(&mut rng, 2 + round % 4);
        let keys: Result<Vec<_>, _> = Distinct::ALL.iter().map(|&it| expr.canonical(it)).collect();
        for (pair, parents) in keys.unwrap_or_default().windows(2).zip(&mut parents) {
            assert_eq!(
                parents.entry(pair[0].clone()).or_insert(pair[1].clone()),
                &pair[1],
                "{expr}"
            );
        }
    }
    assert!(parents.is_sorted_by(|finer, coarser| finer.len() > coarser.len()));
}

#[test]
fn legal_rewrites_keep_the_class_in_any_context() {
    let rewrites = [
        (Distinct::Commutative, "a b +", "b a +"),
        (Distinct::Commutative, "a b *", "b a *"),
        (Distinct::Algebraic, "a b + c +", "a b c + +"),
        (Distinct::Algebraic, "a b - c -", "a b c + -"),
        (Distinct::Algebraic, "a b c - -", "c b - a +"),
        (Distinct::Algebraic, "a b / c /", "a b c * /"),
        (Distinct::Algebraic, "a b c / /", "a c * b /"),
        (Distinct::Algebraic, "a 97 - b 89 - *", "97 a - 89 b - *"),
        (Distinct::Essential, "a 97 + 1 *", "a 97 + 1 /"),
        (Distinct::Essential, "a 97 + b 0 * +", "a 97 + 0 c * -"),
        (Distinct::Essential, "a 97 + 101 * 101 /", "a 97 + 101 + 101 -"),
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut compared = 0;
    for (level, before, after) in rewrites.into_iter().cycle().take(5_000) {
        let [a, b, c, outer] = [1, 2, 2, 2].map(|size| random(&mut rng, size));
        let postfix = |expr: &Expr| expr.render(make24_expr::Notation::Rpn);
        let op = Basic::ALL[rng.random_range(0..4)];
        let [before, after] = [before, after].map(|text| {
            let text = text.replace('a', &postfix(&a)).replace('b', &postfix(&b));
            let inner = Expr::from_postfix(&text.replace('c', &postfix(&c))).unwrap();
            Expr::binary(op, outer.clone(), inner)
        });
        for &level in Distinct::ALL.iter().filter(|&&it| it >= level) {
            if let (Ok(x), Ok(y)) = (before.canonical(level), after.canonical(level)) {
                assert_eq!(x, y, "{before} and {after} at {level}");
                compared += 1;
            }
        }
    }
    assert!(compared > 5_000);
}

#[test]
fn padding_is_what_the_definition_says() {
    let essential = Distinct::Essential;
    assert!(same(essential, "4 6 * 3 2 - *", "4 6 *"));
    assert!(same(essential, "4 6 * 2 3 * + 6 -", "4 6 *"));
    assert!(same(essential, "5 5 / 23 +", "1 23 +"));
    assert!(same(essential, "2 3 + 1 * 4 +", "2 3 4 + +"));
    assert!(same(essential, "6 2 3 * + 2 3 * -", "6"));
    assert!(!same(essential, "2 3 * 6 / 23 +", "1 23 +"));
    assert!(!same(essential, "1 4 /", "4"));
    assert!(!same(essential, "2 2 +", "2 2 *"));
    assert!(!same(Distinct::Algebraic, "1 3 -", "3 1 -"));
}

#[test]
fn the_form_of_a_form_is_itself() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut compared = 0;
    for round in 0..5_000 {
        let expr = random(&mut rng, 1 + round % 7);
        for &level in Distinct::ALL {
            let Ok(key) = expr.canonical(level).map(|key| key.to_string()) else { continue };
            // The sign stands outside the form. A flat sum whose terms are all subtracted is shown
            // with a 0 in front, which only the essential level drops again.
            let form = key.trim_start_matches('-');
            if level != Distinct::Algebraic || !form.contains("(0 -") {
                let again = form.parse::<Expr>().unwrap().canonical(level).unwrap();
                assert_eq!(again.to_string(), form, "{expr} at {level}");
                compared += 1;
            }
        }
    }
    assert!(compared > 15_000);
}

#[test]
fn a_wider_operator_makes_one_part_of_canonical_operands() {
    use Distinct::{Algebraic, Commutative, Essential, Tree};
    // The finest level at which the two are the same, if there is one.
    let cases = [
        ("1 2 + !", "2 1 + !", Some(Commutative)),
        ("2 1 2 + 3 + ^", "2 3 2 + 1 + ^", Some(Algebraic)),
        ("4 1 * sqrt", "4 sqrt", Some(Essential)),
        ("2 4 ^", "4 2 ^", None),
        ("1 3 - 2 ^", "3 1 - 2 ^", None),
        ("2 2 ^", "2 2 *", None),
        ("1 2 join", "12", None),
        ("1 2 join 3 +", "3 1 2 join +", Some(Commutative)),
        ("3 ! 4 *", "3 4 ! *", None),
        ("3 neg 5 +", "5 3 -", Some(Algebraic)),
        ("5 9 - neg 3 *", "9 5 - 3 *", Some(Algebraic)),
        ("1 2 + neg", "1 neg 2 -", Some(Algebraic)),
        ("3 neg neg", "3", Some(Algebraic)),
        ("3 neg", "-3", None),
        ("5 5 - neg", "0 7 ^", Some(Essential)),
        ("2 ! 3 +", "2 3 +", Some(Essential)),
        ("1 7 ^ 24 *", "24", Some(Essential)),
        ("24 3 ! + 6 -", "24", Some(Essential)),
    ];
    for (a, b, finest) in cases {
        for level in [Tree, Commutative, Algebraic, Essential] {
            assert_eq!(
                same(level, a, b),
                finest.is_some_and(|it| it <= level),
                "{a}, {b}: {level}"
            );
        }
    }
}
