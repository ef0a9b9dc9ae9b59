use super::{Difference, compare};
use crate::replay::{digests_of, first_to_differ};
use crate::{FileError, LoadOptions, Persist, Player, Replay};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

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
    /// The same step if it is [`reproduced`](Self::reproduced). If not, it is the first from there at which keyframes
    /// show what both machines held; and if there is none, it is the same step and there are no differences.
    pub examined: u64,
    /// Whether playing them here parts them too, as it does when their commands or first states differ. If not, one of
    /// the machines that recorded them computed something else.
    pub reproduced: bool,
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
    let (mut agreed, mut recorded) = (None, None);
    for step in first..=last {
        let digests = [a.digests(step)?, b.digests(step)?];
        if digests.iter().all(|digests| !digests.is_empty()) {
            match first_to_differ(&digests[0], &digests[1]) {
                Some(subsystem) => recorded = Some((step, subsystem)),
                None => agreed = Some(step),
            }
        }
        if recorded.is_some() {
            break;
        }
    }

    // Seeking could land on a keyframe, which would hide whether this machine parts them too.
    let start = agreed.unwrap_or(first);
    players.iter_mut().try_for_each(|player| player.seek(start).map(drop))?;
    for step in start..=recorded.map_or(last, |(step, _)| step) {
        if step > start {
            players.iter_mut().try_for_each(|player| player.advance().map(drop))?;
        }
        if let Some(subsystem) = first_to_differ(&digests_of(players[0].world()), &digests_of(players[1].world())) {
            if agreed == Some(step) {
                // This build does not play them as they were recorded, so playing on would tell nothing.
                break;
            }
            let (subsystem, differences) = (subsystem.into(), compare(players[0].world(), players[1].world()));
            return Ok(Some(Divergence { step, subsystem, differences, examined: step, reproduced: true }));
        }
    }

    let Some((step, subsystem)) = recorded else { return Ok(None) };
    let (examined, differences) = at_a_keyframe::<S>([a, b], step..=last, options)?.unwrap_or((step, Vec::new()));
    Ok(Some(Divergence { step, subsystem: subsystem.into(), differences, examined, reproduced: false }))
}

/// The first of `steps` at which one replay has a keyframe, and the other has one too or plays to its recorded digests,
/// with the differences there.
fn at_a_keyframe<S: Persist>(
    replays @ [a, b]: [&Replay; 2],
    steps: RangeInclusive<u64>,
    options: &LoadOptions,
) -> Result<Option<(u64, Vec<Difference>)>, FileError> {
    let keyframes =
        replays.map(|replay| replay.keyframes().filter(|step| steps.contains(step)).collect::<BTreeSet<_>>());
    let mut players = [Player::<S>::new(a, options)?, Player::new(b, options)?];
    for &step in keyframes[0].union(&keyframes[1]) {
        let mut as_recorded = true;
        for ((player, replay), keyframes) in players.iter_mut().zip(replays).zip(&keyframes) {
            player.seek(step)?;
            as_recorded &= keyframes.contains(&step) || replay.digests(step)? == digests_of(player.world());
        }
        if as_recorded {
            return Ok(Some((step, compare(players[0].world(), players[1].world()))));
        }
    }
    Ok(None)
}
