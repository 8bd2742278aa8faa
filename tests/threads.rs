//! Which threads the library starts. This is a process of its own, so that nothing else starts any.
#![cfg(all(target_os = "linux", feature = "reports"))]

use penney::{Format, Openings, Request, Setup, Stop};

fn threads() -> usize {
    std::fs::read_dir("/proc/self/task").unwrap().count()
}

#[test]
fn one_thread_needs_no_second_and_nothing_uses_the_global_pool() {
    let race = || Request::new("sim").set("patterns", ["HHH", "THH"]);
    let table = |length: u32| Request::new("table").set("length", length);
    let requests = [
        race().set("time", "120ms"),
        race().set("games", 1e5).set("rng", "pcg32"),
        table(2).set("games", 1e5).set("rng", "pcg32"),
        table(3).set("deck", 52).set("score", "cards").set("games", 1e5),
        table(7),
        Request::new("rng-test").set("rng", "pcg32").set("bytes", "2M"),
    ];
    let before = threads();
    for count in [1, 2] {
        let check = || assert!(count > 1 || threads() == before);
        for request in requests.clone() {
            let answer =
                request.set("threads", count).run_with_progress(&Stop::new(), |_| check()).unwrap();
            for format in [Format::Text, Format::Csv, Format::Json] {
                answer.write(format, std::io::sink()).unwrap();
                check();
            }
        }
    }
    Openings::optimal(&Setup::new(), 12).unwrap();
    // The global pool can be built only if nothing has used it.
    rayon::ThreadPoolBuilder::new().build_global().unwrap();
}
