use heft3d_state::{Arena, Checkpoint, Id, Kind};

enum Coin {}

impl Kind for Coin {
    const NAME: &'static str = "coin";
}

fn mint(arena: &mut Arena<u32>, value: u32) -> Id<Coin> {
    let index = arena.insert(value);
    arena.id(index)
}

#[test]
fn an_id_stays_stale_after_its_slot_is_reused() {
    let mut arena = Arena::default();
    let old = mint(&mut arena, 1);
    assert_eq!(arena.remove(old.index()), 1);
    let new = mint(&mut arena, 2);
    assert_eq!((new.index(), arena.find(new)), (old.index(), Ok(old.index())));
    assert!(arena.find(old).unwrap_err().to_string().starts_with("coin 0v1 does not exist"));
}

#[test]
fn made_up_ids_name_nothing() {
    let mut arena = Arena::default();
    let gone = mint(&mut arena, 1);
    arena.remove(gone.index());
    for bits in [0, 1, 2, 3, 1 << 32, u64::MAX] {
        assert!(arena.find(Id::<Coin>::from_bits(bits)).is_err());
    }
}

#[test]
fn a_rewind_hands_out_the_same_ids_again() {
    let mut arena = Arena::default();
    let ids: Vec<_> = (0..20).map(|value| mint(&mut arena, value)).collect();
    for i in [3, 7, 11] {
        arena.remove(ids[i].index());
    }
    let checkpoint = Checkpoint::of(&arena);
    let first: Vec<_> = (0..5).map(|value| mint(&mut arena, value)).collect();
    checkpoint.restore(&mut arena).unwrap();
    assert_eq!((arena.len(), arena.indices().count()), (17, 17));
    assert_eq!(first, (0..5).map(|value| mint(&mut arena, value)).collect::<Vec<_>>());
}
