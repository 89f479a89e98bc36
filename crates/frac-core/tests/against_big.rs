//! Every number type is held to num-rational's big type, near each limit of its storage.

use std::hash::{BuildHasher, RandomState};

use frac_core::search::{Exact, Number, Quick, Residue};
use frac_core::{BigInt, BigRational, Frac, ParseFracError};
use num_traits::{Signed, Zero};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn near_a_limit(rng: &mut ChaCha8Rng) -> BigInt {
    let bits = [0, 0, 3, 31, 32, 53, 62, 63, 64, 127, 128, 330][rng.random_range(0..12)];
    let mut size: BigInt = (BigInt::from(1) << bits) + rng.random_range(-2..=2);
    // Long shared factors exercise the gcd.
    for _ in 0..rng.random_range(-3..3) {
        size *= BigInt::from(rng.random::<u64>()) * BigInt::from(1_000_000_007).pow(3);
    }
    if rng.random() { -size } else { size }
}

fn ratio(rng: &mut ChaCha8Rng) -> BigRational {
    let denominator = if rng.random() { near_a_limit(rng) } else { 1.into() };
    BigRational::new(near_a_limit(rng), if denominator.is_zero() { 1.into() } else { denominator })
}

#[test]
fn frac_matches_the_big_type() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let hasher = RandomState::new();
    for _ in 0..5_000 {
        let (x, y) = (ratio(&mut rng), ratio(&mut rng));
        let (a, b) = (Frac::from(x.clone()), Frac::from(y.clone()));
        let mut results = vec![(&a + &b, &x + &y), (&a - &b, &x - &y), (&a * &b, &x * &y)];
        results.extend([(-&a, -&x), (a.abs(), x.abs()), (&(&a + &b) - &b, x.clone())]);
        assert_eq!(a.checked_div(&b).is_none(), y.is_zero());
        results.extend(a.checked_div(&b).map(|quotient| (quotient, &x / &y)));
        for (ours, theirs) in results {
            assert_eq!(ours.to_string(), theirs.to_string(), "{x} and {y}");
            let mut written = String::new();
            ours.write_to(&mut written);
            let parsed: Frac = written.parse().unwrap();
            assert_eq!(ours, parsed);
            assert_eq!(hasher.hash_one(&ours), hasher.hash_one(&parsed));
            assert_eq!(ours.is_integer(), theirs.is_integer());
        }
        assert_eq!(a.cmp(&b), x.cmp(&y));
    }
}

fn combine<N: Number>(values: &[Frac], ops: &[u8]) -> N {
    let mut values: Vec<N> = values.iter().map(N::from_frac).collect();
    N::prepare(&mut values[1..]);
    values[1..].iter().zip(ops).fold(values[0].clone(), |total, (value, op)| match op {
        0 => total.plus(value),
        1 => value.minus(&total),
        2 if !total.is_zero() => value.over(&total),
        3 if !value.is_zero() => total.over(value),
        _ => total.times(value),
    })
}

#[test]
fn quick_is_exact_up_to_its_bound() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut held = 0;
    for _ in 0..20_000 {
        let top = [3, 7_000, 20_000][rng.random_range(0..3)];
        let values = [(); 4].map(|()| {
            Frac::new(rng.random_range(-top..=top), [1, top][rng.random_range(0..2)]).unwrap()
        });
        if !Quick::holds(&values) {
            continue;
        }
        held += 1;
        let ops = [(); 3].map(|()| rng.random_range(0..5));
        let (quick, exact) = (combine::<Quick>(&values, &ops), combine::<Frac>(&values, &ops));
        assert_eq!(quick.to_frac(), exact);
        assert_eq!(quick.is_negative(), exact.is_negative());
        assert_eq!(quick.is_fractional(), !exact.is_integer());
        assert_eq!(quick.offset(-5, 30), exact.offset(-5, 30));
        assert_eq!(quick.fingerprint(), Quick::from_frac(&exact).fingerprint());
        assert!(quick.same(&Quick::from_frac(&exact)));
    }
    assert!((10_000..20_000).contains(&held), "{held} hands should straddle the bound");
}

#[test]
fn quick_tells_apart_fractions_that_round_alike() {
    let n = 1 << 40;
    let [a, b] = [n, n + 1].map(|n| Quick::from_frac(&Frac::new(n + 1, n).unwrap()));
    assert_eq!(a.fingerprint(), b.fingerprint());
    assert!(!a.same(&b));
    assert!(Quick::holds(&[Frac::from((1_i64 << 53) - 2)]));
    assert!(!Quick::holds(&[Frac::from((1_i64 << 53) - 1)]));
}

#[test]
fn residues_follow_the_fractions() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for _ in 0..1_000 {
        let values = [(); 4].map(|()| Frac::from(ratio(&mut rng)));
        let ops = [(); 3].map(|()| rng.random_range(0..5));
        let exact = Residue::from_frac(&combine(&values, &ops));
        assert!(combine::<Residue>(&values, &ops).same(&exact));
        assert!(!exact.plus(&Residue::from_frac(&Frac::ONE)).same(&exact));
    }
    let prime = Frac::from(Residue::MODULUS);
    assert!(!Residue::holds([&prime]));
    assert!(!Residue::holds(&Frac::ONE.checked_div(&prime)));
}

#[test]
fn text_is_read_exactly_or_refused() {
    for (text, value) in [("1.5", "3/2"), ("-.25", "-1/4"), ("+6/4", "3/2"), ("007", "7")] {
        assert_eq!(text.parse::<Frac>().unwrap().to_string(), value);
    }
    for text in ["", "-", ".", "1/", "1/-2", "--1", "1_0", "1e3", "1.2.3", "1.5/2", " 1"] {
        assert_eq!(text.parse::<Frac>(), Err(ParseFracError::Malformed), "{text:?}");
    }
    assert_eq!("1/0".parse::<Frac>(), Err(ParseFracError::ZeroDenominator));
}

#[cfg(feature = "serde")]
#[test]
fn json_holds_only_safe_integers_bare() {
    let json = r#"[-9007199254740991,"9007199254740992","1/3","-9223372036854775807/9223372036854775806"]"#;
    let values: Vec<Frac> = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
    assert!(serde_json::from_str::<Frac>("18446744073709551617").is_err());
}
