//! Formulas cancel, read back as they are written, and give up all their roots.

use proptest::prelude::*;

use super::*;
use crate::{game::testing::seeded, system::workers::Workers};

fn formula(text: &str) -> Formula {
    text.parse().unwrap()
}

fn polynomials() -> impl Strategy<Value = Polynomial> {
    let terms = prop::collection::vec(prop_oneof![-2..=2i64, any::<i64>()], 1..6);
    terms.prop_map(Polynomial::new).prop_filter("not 0", |polynomial| !polynomial.is_zero())
}

fn roots(text: &str, from: &str, to: &str) -> Vec<f64> {
    let [from, to] = [from, to].map(|end| end.parse::<Fraction>().unwrap().0);
    roots_between(&formula(text).numerator, [&from, &to], &Workers::alone()).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_common_factor_cancels_and_what_is_written_reads_back(a in polynomials(), b in polynomials(), c in polynomials()) {
        let plain = Formula::new(&a, &b);
        prop_assert_eq!(&Formula::new(&(&a * &c), &(&b * &c)), &plain);
        prop_assert_eq!(&plain.numerator * &b, &plain.denominator * &a);
        prop_assert_eq!(&formula(&plain.to_string()), &plain);
        prop_assert_eq!(serde_json::from_value::<Formula>(serde_json::json!(plain)).unwrap(), plain);
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place(text in "[pq0-9e.()*/^+² é-]{0,14}") {
        if let Err(error) = text.parse::<Formula>() {
            prop_assert!(error.to_string().contains("character"), "{error}");
        }
    }

    #[test]
    fn every_root_in_a_range_is_found_once(sixteenths in prop::collection::vec(-2..19i32, 1..7), from in 0..8i32, to in 8..=16i32) {
        let product: String = sixteenths.iter().map(|root| format!("(16p - {root})")).collect();
        let inside = (from.max(1)..=to.min(15)).filter(|root| sixteenths.contains(root));
        let expected: Vec<f64> = inside.map(|root| f64::from(root) / 16.0).collect();
        prop_assert_eq!(roots(&format!("(1+p²){product}"), &format!("{from}/16"), &format!("{to}/16")), expected);
    }
}

#[test]
fn roots_that_touch_or_nearly_meet_are_found() {
    assert_eq!(roots("(3p-1)^2", "0", "1"), [1.0 / 3.0]);
    assert_eq!(roots("(3p-1)^2 + 1e-40", "0", "1"), [0.0; 0]);
    assert_eq!(roots("(3p-1)^2 - 1e-24", "0", "1").len(), 2);
    assert_eq!(roots("(3p-1)^2 - 1e-24", "1/3", "1").len(), 1);
    assert_eq!(roots("(3p-1)(2p^2-1)", "0.1", "1/3"), [1.0 / 3.0]);
    assert_eq!(roots("2p^2-1", "0", "1"), [std::f64::consts::FRAC_1_SQRT_2]);
}

#[test]
fn each_way_of_typing_gives_the_same_formula() {
    let spellings = [
        "q(1+pq)/(1+q)",
        " Q * [1 + P*Q] / (1 + Q) ",
        "(1−p)·(1+p−p²)÷(2−p)",
        "(q + p q**2)(1+q)^-1",
        "-(2p^{2} - p^3 - 1)/(2 - p)",
        "0.5q(1+pq)/(1-5e-1p)",
    ];
    for typed in spellings {
        assert_eq!(formula(typed).to_string(), "(1 - p)*(1 + p - p^2)/(2 - p)", "{typed}");
    }
    assert_eq!(formula("-p^2^3q"), formula("0 - (p^8)*q"));
    assert_eq!(formula("p/2*q"), formula("pq/2"));
}

#[test]
fn formulas_are_written_with_no_more_brackets_than_they_need() {
    for (typed, text, latex) in [
        ("p-p", "0", "0"),
        ("p+q", "1", "1"),
        ("q", "1 - p", "1 - p"),
        ("p-1", "-(1 - p)", "-(1 - p)"),
        ("6/4", "3/2", r"\frac{3}{2}"),
        ("1/(pq)", "1/(p*(1 - p))", r"\frac{1}{p (1 - p)}"),
        ("(2+2p)/q^10", "2*(1 + p)/(1 - p)^10", r"\frac{2 (1 + p)}{(1 - p)^{10}}"),
        ("(1+p+pp)/p³", "(1 + p + p^2)/p^3", r"\frac{1 + p + p^{2}}{p^{3}}"),
    ] {
        assert_eq!((&*formula(typed).to_string(), &*formula(typed).latex()), (text, latex));
    }
}

#[test]
fn a_malformed_or_oversized_formula_is_refused_at_its_place() {
    let costly = ["(1+p)^500"; 100].join("+");
    for (typed, problem) in [
        ("q(1+pq/(1+q)", "character 2 ('(1+pq/(1+q)'), this bracket is never closed"),
        ("p+x", "character 3 ('x')"),
        ("p^", "at its end"),
        ("p)", "character 2"),
        ("p3", "missing before this number"),
        ("1/2p", "above or below the line"),
        ("p^0.5", "whole number"),
        ("p^q", "whole number"),
        ("1/(p+q-1)", "character 2 ('/(p+q-1)'), it divides by 0"),
        ("p^513", "degree 512"),
        ("p^99999999999", "limit"),
        ("9^9^9", "digits"),
        (&"(".repeat(5000), "64 levels"),
        (&"p(".repeat(4000), "64 levels"),
        (&"p+".repeat(6000), "characters"),
        (&costly, "limit of work"),
    ] {
        let message = typed.parse::<Formula>().unwrap_err().to_string();
        assert!(message.contains(problem), "{message}");
    }
}
