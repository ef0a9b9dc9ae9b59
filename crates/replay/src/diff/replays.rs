use super::{Difference, compare};
use crate::replay::{digests_of, first_to_differ};
use crate::{FileError, LoadOptions, Persist, Player, Replay};

/// Where two replays first part.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first step after which they differ.
    pub step: u64,
    /// The first subsystem that differs there.
    pub subsystem: String,
    /// Every field that differs, worst first, at [`examined`](Self::examined).
    pub differences: Vec<Difference>,
    /// The same step if playing them here parts them too. If not, one of the machines that recorded them computed
    /// something else, and this is the first step from there at which both have keyframes.
    pub examined: u64,
}

/// Finds the first step at which two replays differ, among the steps that both cover. They must share one.
pub fn compare_replays<S: Persist>(
    a: &Replay,
    b: &Replay,
    options: &LoadOptions,
) -> Result<Option<Divergence>, FileError> {
    let first = a.summary().step.max(b.summary().step);
    let last = *a.steps().end().min(b.steps().end());
    let mut players = [Player::<S>::new(a, options)?, Player::new(b, options)?];

    // The recorded digests narrow the search to the steps between the last that agree and the first that do not.
    let (mut agreed, mut recorded) = (first, None);
    for step in first..=last {
        let digests = [a.digests(step)?, b.digests(step)?];
        if digests.iter().all(|digests| !digests.is_empty()) {
            match first_to_differ(&digests[0], &digests[1]) {
                Some(subsystem) => recorded = Some((step, subsystem)),
                None => agreed = step,
            }
        }
        if recorded.is_some() {
            break;
        }
    }

    // Seeking could land on a keyframe, which would hide whether this machine parts them too.
    players.iter_mut().try_for_each(|player| player.seek(agreed).map(drop))?;
    for step in agreed..=recorded.map_or(last, |(step, _)| step) {
        if step > agreed {
            players.iter_mut().try_for_each(|player| player.advance().map(drop))?;
        }
        if let Some(subsystem) = first_to_differ(&digests_of(players[0].world()), &digests_of(players[1].world())) {
            let differences = compare(players[0].world(), players[1].world());
            return Ok(Some(Divergence { step, subsystem: subsystem.into(), differences, examined: step }));
        }
    }

    let Some((step, subsystem)) = recorded else { return Ok(None) };
    let of_b: Vec<u64> = b.keyframes().collect();
    let shared = a.keyframes().find(|keyframe| *keyframe >= step && of_b.binary_search(keyframe).is_ok());
    let differences = match shared {
        Some(keyframe) => {
            let [mut a, mut b] = [Player::<S>::new(a, options)?, Player::new(b, options)?];
            a.seek(keyframe)?;
            b.seek(keyframe)?;
            compare(a.world(), b.world())
        }
        None => Vec::new(),
    };
    Ok(Some(Divergence { step, subsystem: subsystem.into(), differences, examined: shared.unwrap_or(step) }))
}
