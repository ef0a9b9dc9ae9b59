use heft3d_math::probe;

/// These pin the bits; the other tests show that they are right. A change here desyncs players.
#[test]
fn the_probes_give_the_digests_of_every_other_target() {
    assert_eq!(
        [probe::fixed_point(), probe::floats()].map(|digest| format!("{digest:016x}")),
        ["01ab1bd2e82a7dc2", "712d732f1416b26b"]
    );
}
