//! `--heads p`, formulas in `--expect`, and LaTeX.

use serde_json::json;

use crate::Sandbox;

#[test]
fn published_formulas_come_out_in_lowest_terms() {
    let sandbox = Sandbox::new();
    let zajkowski = sandbox.json("odds THH HTH HHT --heads p");
    assert_eq!(
        zajkowski["players"][0]["formula"],
        json!({
            "text": "(1 - p)*(1 + p - p^2)/(2 - p)",
            "latex": r"\frac{(1 - p) (1 + p - p^{2})}{2 - p}",
            "numerator": ["1", "0", "-2", "1"],
            "denominator": ["2", "-1"],
        })
    );
    assert_eq!(zajkowski["draw"]["formula"]["numerator"], json!(["0"]));
    let race = sandbox.json("odds HHH THH --heads p");
    assert_eq!(race["players"][0]["formula"]["text"], "p^3");
    assert_eq!(race["players"][0]["waiting_time"]["formula"]["text"], "(1 + p + p^2)/p^3");
    assert_eq!(
        sandbox.json("odds HHH --heads p")["length"]["formula"]["text"],
        "(1 + p + p^2)/p^3"
    );
    assert_eq!(sandbox.json("odds HH THH --heads p")["draw"]["formula"]["text"], "(1 - p)*(1 + p)");
    let even = sandbox.json("odds HHH HTH --heads p")["even"][0]["heads"].as_f64().unwrap();
    assert!((even * even + even - 1.0).abs() < 1e-15);
}

#[test]
fn a_table_has_the_formula_of_each_pair() {
    let sandbox = Sandbox::new();
    let table = sandbox.json("table 3 --heads p -o table.json");
    assert_eq!(table["races"][3]["players"][1]["pattern"], "THH");
    assert_eq!(table["races"][3]["players"][0]["formula"]["text"], "p^3");
    let csv = sandbox.text("table 3 --heads p --format csv");
    assert!(csv.lines().count() == 57 && csv.contains("\nTHH,HHH,(1 - p)*(1 + p + p^2)\n"));
    sandbox.assert_refuses("merge table.json", "holds formulas");
}

#[test]
fn the_formulas_of_the_longest_patterns_read_back_as_right() {
    let sandbox = Sandbox::new();
    let race = format!("odds {} {}H --heads p", "HT".repeat(32), "HHT".repeat(21));
    let text = sandbox.json(&race)["players"][0]["formula"]["text"].as_str().unwrap().to_string();
    assert_eq!(sandbox.json(&format!("{race} --expect '{text}'"))["verdict"], "pass");
}

#[test]
fn a_formula_passes_only_if_it_is_the_same_function() {
    let sandbox = Sandbox::new();
    for right in ["p^3", "p**3", "ppp,1-p^3", "?,q(1+p+p^2)", "p^3,?,0"] {
        let (code, json) = sandbox.outcome(&format!("odds HHH THH --heads p --expect '{right}'"));
        assert_eq!((code, &json["verdict"]), (0, &json!("pass")), "{right}");
    }
    // It is right at 1/2, and off by next to nothing elsewhere.
    let (code, json) = sandbox.outcome("odds HHH THH --heads p --expect 'p^3+1e-30(p-q)'");
    assert_eq!((code, &json["verdict"]), (1, &json!("fail")));
    assert_eq!(json["comparison"][0]["differs"]["heads"], "1/3");
    assert_eq!(json["comparison"][0]["differs"]["exact"], "1/27");
    assert_eq!(sandbox.run("odds HHH THH --heads p --expect 1/8").code, 1);
    assert_eq!(sandbox.run("odds HHH THH --heads 0.6 --expect p^3").code, 0);
    assert_eq!(sandbox.run("odds HHH THH --heads 0.6 --expect p^2").code, 1);
    sandbox.write(
        "c.toml",
        "[[experiment]]\ncommand = 'odds'\npatterns = ['HH', 'TH']\nheads = 'p'\nexpect = ['p']",
    );
    let (code, json) = sandbox.outcome("run c.toml");
    assert_eq!((code, &json["verdict"]), (1, &json!("fail")));
}

#[test]
fn a_simulation_is_judged_against_a_formula_and_remembers_it() {
    let sandbox = Sandbox::new();
    let race = "sim THH HTH HHT --heads 1/3 --games 1e5";
    let right = sandbox.json(&format!("{race} --seed 1 --expect 'q(1+pq)/(1+q)' -o right.json"));
    assert_eq!(right["players"][0]["expect"], "22/45");
    assert!(right["players"][1].get("expect").is_none() && right["verdict"] == "pass");
    assert_eq!(
        sandbox.run(&format!("{race} --seed 2 --expect 'q^2+p^99' --save wrong.json")).code,
        1
    );
    assert_eq!(sandbox.run("merge wrong.json").code, 1);
    let reordered = "sim HHT HTH THH --heads 1/3 --games 2e5 --save wrong.json";
    let (code, resumed) = sandbox.outcome(reordered);
    assert!(
        code == 1 && resumed["players"][2]["expect"].is_string() && resumed["expect"][0].is_null()
    );
    sandbox.assert_refuses("merge right.json wrong.json", "give --expect");
    assert_eq!(sandbox.json("merge right.json wrong.json --expect '?,?,p^2'")["verdict"], "pass");

    sandbox.text("sim HH TH --games 100 --seed 1 --expect p^2 -o formula.json");
    sandbox.text("sim HH TH --games 100 --seed 2 --expect 1/4,3/4 -o numbers.json");
    assert_eq!(sandbox.json("merge formula.json numbers.json")["games"], 200);
}

#[test]
fn latex_has_real_fractions_and_keeps_users_text_as_text() {
    let sandbox = Sandbox::new();
    let race = sandbox.text("odds HHH THH --format latex -o race.tex");
    assert_eq!(race, sandbox.read("race.tex"));
    assert!(race.contains(r"HHH & $\frac{1}{8}$ &") && race.contains(r"\toprule"));
    assert!(sandbox.text("table 3 --format tex").contains(r"{*}$\frac{7}{8}$"));
    assert!(sandbox.text("odds HHH THH --heads p --format latex").contains("$p^{3}$"));
    let faces = sandbox.text(r"odds --die '\input{x}%,1/2,$_' --format latex -- '\input{x}%' 1/2");
    assert!(
        faces.contains("\n\\textbackslash{}input\\{x\\}\\% &") && faces.contains("\n1/2 &"),
        "{faces}"
    );
    assert!(!faces.contains(r"\input") && faces.contains(r"\$\_"));
}
