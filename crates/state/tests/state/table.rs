use heft3d_math::Random;
use heft3d_state::{Checkpoint, Digest, State, Table};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn table_of(items: &[u64]) -> Table<u64> {
    let mut table = Table::default();
    for &item in items {
        table.push(item);
    }
    table
}

#[test]
fn any_order_of_writes_saves_and_restores_matches_a_plain_vector() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut worlds = [(); 2].map(|()| (Table::<u64>::default(), Vec::new()));
        let mut ring: Vec<_> = (0..4).map(|_| (Checkpoint::of(&worlds[0].0), Vec::new())).collect();
        for _ in 0..400 {
            let ((table, plain), (checkpoint, saved)) =
                (&mut worlds[random.below(2) as usize], &mut ring[random.below(4) as usize]);
            match random.below(6) {
                0 => {
                    for item in 0..random.below(700) {
                        table.push(item);
                        plain.push(item);
                    }
                }
                1 | 2 if !plain.is_empty() => {
                    let (index, value) = (random.below(plain.len() as u64), random.next_u64());
                    (table[index as u32], plain[index as usize]) = (value, value);
                }
                3 => {
                    checkpoint.retake(table);
                    saved.clone_from(plain);
                }
                4 => {
                    checkpoint.restore(table).unwrap();
                    plain.clone_from(saved);
                }
                _ => assert_eq!(table.digest(), table_of(plain).digest()),
            }
            assert_eq!(table.as_slice(), plain);
        }
    }
}

#[test]
fn swapping_two_items_or_adding_a_zero_changes_the_digest() {
    let digests = [&[1, 2][..], &[2, 1], &[1, 2, 0], &[]].map(|items| table_of(items).digest());
    assert!((0..4).all(|i| (0..i).all(|j| digests[i] != digests[j])));
}

#[test]
fn saving_and_restoring_copy_only_the_page_that_was_written() {
    static COPIES: AtomicUsize = AtomicUsize::new(0);

    #[derive(Default)]
    struct Counted(u32);

    impl Clone for Counted {
        fn clone(&self) -> Self {
            COPIES.fetch_add(1, Relaxed);
            Self(self.0)
        }
    }

    let (mut table, mut first, mut second) = (Table::default(), Default::default(), Default::default());
    for _ in 0..100_000 {
        table.push(Counted(0));
    }
    table.save(&mut first);
    COPIES.store(0, Relaxed);
    table[54_321].0 = 7;
    table.save(&mut second);
    table.restore(&first);
    assert_eq!((table[54_321].0, COPIES.load(Relaxed)), (0, 32));
}
