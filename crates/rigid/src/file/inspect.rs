//! Shows a world's objects in their file form, to be held against another's.

use super::TAG;
use super::history::History;
use super::model::{ModelV1, Shared};
use crate::{ColliderId, FieldId, JointId, RigidWorld};
use heft3d_materials::internal::MaterialV1;
use heft3d_replay::Inspection;

pub fn inspect(world: &RigidWorld, out: &mut Inspection) {
    let model = ModelV1::of(world, |shared| match shared {
        Shared::Shape(shape) => format!("{:016x}", shape.content_hash()),
        Shared::Material(material) => material.name().into(),
        Shared::Spline(spline) => format!("{:016x}", spline.content_hash()),
    });
    let ModelV1 {
        settings,
        steps,
        time,
        air,
        bodies,
        colliders,
        joints,
        fields,
        courses,
        exacts,
        parted_groups,
        parted_bodies,
        measured_pairs,
        touches,
        events,
    } = model;
    let History {
        bodies: body_pasts,
        colliders: collider_pasts,
        joints: joint_pasts,
        pairs,
        contacts,
        islands,
        resting_contacts,
        resting_rows,
        moved,
        unlinked,
        untriaged,
    } = History::of(world);

    out.model(TAG, "settings", None, &settings);
    out.model(TAG, "steps", None, &steps);
    out.model(TAG, "time", None, &time);
    out.model(TAG, "air", None, &air);
    out.model(TAG, "parted groups", None, &parted_groups);
    out.model(TAG, "parted bodies", None, &parted_bodies);
    out.model(TAG, "measured pairs", None, &measured_pairs);
    for (index, field) in fields.objects() {
        let id: FieldId = world.fields.id(index);
        out.model(TAG, format!("{id:?}"), None, field);
    }
    courses
        .iter()
        .for_each(|course| out.model(TAG, format!("drive of {:?}", world.body_id(course.body)), None, course));
    exacts.iter().for_each(|it| out.model(TAG, format!("finer figures of {:?}", world.body_id(it.body)), None, it));
    out.model(TAG, "waiting events", None, &events);
    for ((index, body), past) in bodies.objects().zip(body_pasts) {
        let title = format!("{:?}", world.body_id(index));
        out.model(TAG, &title, body.name.as_deref(), body);
        out.history(TAG, title, &past);
    }
    for ((index, collider), past) in colliders.objects().zip(collider_pasts) {
        let (id, name): (ColliderId, _) = (world.colliders.id(index), &world.bodies[world.colliders[index].body].name);
        out.model(TAG, format!("{id:?}"), name.as_deref(), collider);
        for material in world.colliders[index].desc.made_of() {
            out.model(TAG, format!("{material:?} of {id:?}"), name.as_deref(), &MaterialV1::from(material));
        }
        out.history(TAG, format!("{id:?}"), &past);
    }
    for ((index, joint), past) in joints.objects().zip(joint_pasts) {
        let id: JointId = world.joints.id(index);
        out.model(TAG, format!("{id:?}"), None, joint);
        out.history(TAG, format!("{id:?}"), &past);
    }
    for [a, b] in touches {
        out.model(TAG, format!("touch of colliders {a} and {b}"), None, &true);
    }
    for (things, (_, free)) in [
        ("body", bodies.slots()),
        ("collider", colliders.slots()),
        ("joint", joints.slots()),
        ("field", fields.slots()),
    ] {
        out.model(TAG, format!("free {things} slots"), None, &free);
    }

    let between =
        |pair: u32| format!("colliders {} and {}", world.pairs[pair].colliders[0], world.pairs[pair].colliders[1]);
    pairs.objects().for_each(|(index, pair)| out.history(TAG, format!("pair {index} of {}", between(index)), pair));
    for (index, contact) in contacts.objects() {
        out.history(TAG, format!("contact {index} of {}", between(world.contacts[index].pair)), contact);
    }
    islands.objects().for_each(|(index, island)| out.history(TAG, format!("island {index}"), island));
    let slots = [
        fields.slots(),
        bodies.slots(),
        colliders.slots(),
        joints.slots(),
        pairs.slots(),
        contacts.slots(),
        islands.slots(),
    ];
    // One difference for all the bookkeeping, which can be long.
    out.history(TAG, "slots", &format!("{slots:?}"));
    out.history(TAG, "resting slots", &format!("{resting_contacts:?} {resting_rows:?}"));
    out.history(TAG, "colliders to search from", &(moved, unlinked));
    out.history(TAG, "bodies whose joints have changed", &untriaged);
}
