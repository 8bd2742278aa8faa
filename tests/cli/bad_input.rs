use crate::Sandbox;

/// Each line is the arguments, then what the one message must say.
const REFUSALS: &str = "
sim HHH HHH                                   => given twice
sim HHH hhh                                   => given twice
sim HHH,THH                                   => its own argument
sim HHH 011                                   => one spelling
sim HXH THH                                   => 'X'
sim '' THH                                    => is empty
sim HHH THH --heads 1                         => --heads 1 is not between
sim HHH THH --heads 0,6                       => 3/5
sim HHH THH --heads -0.5                      => --heads
table 2 --heads 0.1..0.9                      => only by `odds` and `sim`
sim HHH THH --heads p                         => give a number
table 2 --heads p --games 10                  => give a number
best HTH --heads p                            => give a number
table 8 --heads p                             => 128 patterns
odds HH HT --heads p --flips 10               => endless races
odds BBB RBB --heads p                        => mean a deck
odds HH HT --heads p --lengths                => one value of --heads
odds HH HT --heads p --expect p,q,0,0         => 4 chances for 2 players
odds HH HT --heads p --expect '?'             => 0 chances for 2 players
odds HH HT --heads p --expect 'p(1+q'         => character 2
odds HH HT --heads 0.1..0.9 --expect p        => use `sim`, or --heads p
odds HH HT --expect 1/2,1/2                   => add --observed
sim HH HT --expect 3p                         => add up to 3/2 at p = 1/2
sim HH HT --expect -p                         => below 0 at p = 1/2
sim HH HT --expect '1/(p-q)'                  => divides by 0 at p = 1/2
sim HH HT --heads 0.1..0.9 --expect p,p       => add up to 1/5 at p = 1/10
sim BBB RBB --expect p^3                      => has no coin
sim HH HT --heads 0.1..0.9 --rng pcg32        => one for each bias
sim HH HT --heads 0.1..0.9 --lengths          => one race
sim HH HT --heads 0.1..0.9 --steps 1002       => 1001
sim HH --heads 0.1..0.9                       => 2 to 8 patterns
sim HH HT --steps 5                           => sweep
odds HHH THH HTH --flips 100000               => use `penney sim`
sim HHH THH --games 0                         => --games
sim HHH THH --games -5                        => --games
sim HHH THH --games 1.5                       => whole number
sim HHH THH --games 1e19                      => 2^63
sim HHH THH --precision 1e-12                 => 2^63
sim HHH THH --precision 0                     => --precision
sim HHH THH --games 5 --time 1s               => cannot be used with
sim HHH THH --time 0                          => --time
sim HHHHHHHHHHHHHHHHHHHHHHHHHHHHHT THHHHHHHHHHHHHHHHHHHHHHHHHHHHT --time 1s => --time is too short
odds HH TH --heads 0.1..0.9 --weights 1,2     => --weights
best HHHHHHHHHHTTTTTTTTTH --heads 0.123456789012345678901234567891 => limit
sim HHH THH --seed 9007199254740992           => 2^53
sim HHH THH --confidence 95                   => 99%
sim HHH THH --expect 0,0,0,1                  => 4 chances for 2 players
sim HHH THH --expect 1/4,1/4                  => add up to 1/2
sim HHH THH --threads 0                       => --threads
sim HHH THH --backend z80                     => the back ends are
sim HHH THH --score cards                     => add --deck
sim HHH THH --shard 0/2                       => needs --seed
sim HHH THH --shard 2/2 --seed 1              => numbered 0 to 1
sim HHH THH --shard 0/2 --seed 1 --time 1s    => fixed size
sim HHH THH --shard 0/2 --seed 1 --rng pcg32  => cannot be split
sim HHH THH --rng os --seed 1                 => takes no --seed
sim HHH THH --save-decks d.npy                => needs a deck
sim HHH THH --save missing/run.json           => cannot write
sim HHH THH --column result                   => --input
sim HHH THH --input missing.txt               => cannot read missing.txt
sim HHH THH -o missing/out.json               => cannot write
sim HHH THH -o out.xlsx                       => extension
sim HHH THH -o race.dot                       => only `odds`
sim HHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHH  => give --games
sim 1 2 3 4 5 6 7 8 9 --die d9 --flips 9       => 1 to 8 patterns
sim BBB RBB --deck 51                         => 26,25
sim BBB RBB --deck 52,0                       => both colours
sim BBB RBB --deck 5000                       => 4096
sim BBB RBB --heads 0.6                       => mean a deck
sim HH HT --deck 52 --flips 10                => --flips
sim HH HT --flips 100001                      => 100000
sim 66 56 --die 1234566                       => twice
sim 66 57 --die 123456                        => not on the die
sim AB BA --die AB --weights 1,0              => weight of 0
sim AB BA --die AB --weights 1,2,3            => 3 values for 2 faces
sim HH HT --weights 1,2                       => --die
sim AA --die A                                => 2 to 64 faces
odds BBB RBB --deck 4096 --score cards        => use `penney sim`
odds BBB RBB --explain --score matches        => not for matches
odds HHH THH --observed 1,2,3,4               => 4 counts
odds HHH THH --observed 0,0                   => --observed
odds HHH THH --confidence 0.9                 => --observed
odds HHH THH --steps 5                        => sweep
odds HHH THH --heads 0.9..0.1                 => rising
odds HHH THH HTH --best-of 3                  => two patterns
best HHH -o plot.svg                          => pictures are of
odds HHHHHHHHHHHHHHHHHH TTTTTTTTTTTTTTTTTT -o plot.svg => 32 states
table 0                                       => at least 1
table 11                                      => 1024
table 9 --games 10                            => 256
table 3 --seed 1                              => add --games
table 3 --symbols HB                          => --symbols
table 10 --deck 52                            => limit
best                                          => give a pattern
best --length 64                              => limit
best --length 3 --top 2                       => --all
rng-test                                      => give a file
rng-test -                                    => too little data
rng-test - --word 24                          => --word
rng-test --rng rc4                            => the generators are
rng-test --rng pcg32 --word 8                 => cannot be used with
merge missing.json                            => cannot read
run missing.toml                              => cannot read
";

#[test]
fn bad_usage_gets_one_message_that_names_the_cause() {
    let sandbox = Sandbox::new();
    for (arguments, reason) in REFUSALS.lines().filter_map(|line| line.split_once("=> ")) {
        sandbox.assert_refuses(arguments, reason);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn the_limits_themselves_are_allowed_and_one_more_is_not() {
    let sandbox = Sandbox::new();
    let players =
        |count: usize| (0..count).map(|number| format!("{number:07b} ")).collect::<String>();
    assert_eq!(sandbox.json(&format!("sim {} --games 1000", players(64)))["verdict"], "pass");
    sandbox.assert_refuses(&format!("sim {}", players(65)), "1 to 64 patterns");
    sandbox.text(&format!("odds {} T", "H".repeat(64)));
    sandbox.assert_refuses(&format!("odds {} T", "H".repeat(65)), "the limit is 64");
    sandbox.text(&format!("odds {0}H {0}T --heads 0.{1}", "H".repeat(63), "0".repeat(29) + "1"));
    let longest: String = (0..64).map(|number| format!("{number:064b} ")).collect();
    sandbox.assert_refuses(&format!("odds {longest} --heads 0.{}", "1".repeat(30)), "fewer digits");
    sandbox.assert_refuses(&format!("odds H T --heads 0.{}", "1".repeat(31)), "30 digits");
}

#[test]
fn thousands_of_threads_are_cut_down_with_a_note() {
    Sandbox::new().assert_notes("sim HHH THH --games 1e6 --threads 4096", "far more than the CPUs");
}

#[test]
fn a_back_end_that_the_machine_lacks_is_an_error() {
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    Sandbox::new()
        .assert_refuses(&format!("sim HHH THH --backend {foreign}"), "is not on this machine");
}
