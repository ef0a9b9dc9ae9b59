use heft3d_state::{Checkpoint, Digest, Journal, KeyedSum, Parts, Record, State};

#[derive(Default, State)]
struct Classes {
    #[asset]
    asset: std::sync::Arc<u32>,
    #[model]
    model: u32,
    #[history]
    history: f32,
    #[derived]
    derived: u32,
    #[scratch]
    scratch: u32,
}

#[test]
fn each_class_is_digested_and_rewound_as_declared() {
    type Edit = fn(&mut Classes);
    let edits: [(Edit, bool); 5] = [
        (|state| state.asset = 1.into(), true),
        (|state| state.model = 1, true),
        (|state| state.history = -0.0, true),
        (|state| state.derived = 1, false),
        (|state| state.scratch = 1, false),
    ];
    let mut state = Classes::default();
    let checkpoint = Checkpoint::of(&state);
    for (edit, digested) in edits {
        let before = state.digest();
        edit(&mut state);
        assert_eq!(state.digest() != before, digested);
    }
    checkpoint.restore(&mut state).unwrap();
    assert_eq!((state.digest(), state.derived, state.scratch), (Classes::default().digest(), 0, 1));
}

#[test]
fn an_empty_checkpoint_is_refused() {
    let mut state = Classes { model: 5, ..Classes::default() };
    assert!(Checkpoint::default().restore(&mut state).is_err());
    assert_eq!(state.model, 5);
}

#[test]
fn variants_with_equal_fields_have_different_digests() {
    #[derive(Clone, Record)]
    #[model]
    enum Either {
        Left(u32),
        Right { value: u32 },
    }
    assert_ne!(Either::Left(1).digest(), Either::Right { value: 1 }.digest());
}

#[test]
fn a_keyed_sum_ignores_order_but_not_keys() {
    let sum = |entries: [(u64, u32); 2]| {
        let mut sum = KeyedSum::default();
        entries.iter().for_each(|(key, value)| sum.add(*key, value));
        sum.digest()
    };
    assert_eq!(sum([(1, 10), (2, 20)]), sum([(2, 20), (1, 10)]));
    assert_ne!(sum([(1, 10), (2, 20)]), sum([(1, 20), (2, 10)]));
}

#[test]
fn parts_that_regrow_after_a_rewind_start_blank() {
    let mut parts = Parts::<Vec<u32>>::default();
    let checkpoint = Checkpoint::of(&parts);
    parts.grow(2);
    parts[1].push(7);
    checkpoint.restore(&mut parts).unwrap();
    parts.grow(2);
    assert!(parts.len() == 2 && parts.iter().all(Vec::is_empty));
}

#[test]
fn a_rewind_drops_the_journal_entries_made_since() {
    let mut journal = Journal::default();
    journal.note(0, || "unrecorded");
    journal.set_recording(true);
    journal.note(1, || "kept");
    let checkpoint = Checkpoint::of(&journal);
    journal.note(1, || "undone");
    checkpoint.restore(&mut journal).unwrap();
    journal.note(2, || "redone");
    assert_eq!(
        journal.drain().map(|entry| (entry.step, entry.command)).collect::<Vec<_>>(),
        [(1, "kept"), (2, "redone")]
    );
}

#[test]
fn a_jump_to_another_branch_leaves_a_gap_and_not_the_wrong_entries() {
    let mut journal = Journal::default();
    journal.set_recording(true);
    let fork = Checkpoint::of(&journal);
    journal.note(0, || "left");
    let left = Checkpoint::of(&journal);
    fork.restore(&mut journal).unwrap();
    journal.note(0, || "right");
    assert!(!journal.has_gap());
    left.restore(&mut journal).unwrap();
    assert_eq!((journal.has_gap(), journal.drain().count()), (true, 0));
    assert!(!journal.has_gap());
}
