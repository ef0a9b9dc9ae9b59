//! Makes bodies of the cells that have lost their support.

use crate::block::vector;
use crate::grid::Grid;
use crate::news::Succession;
use crate::{Cells, EventKind, Grids};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_rigid::limits::MAX_SPEED;
use heft3d_rigid::{BodyDesc, RigidWorld};
use std::sync::Arc;

impl Grids {
    /// Breaks off all that has lost its support. It removes no body.
    pub(crate) fn settle(&mut self, rigid: &mut RigidWorld) {
        self.unsettled.sort_unstable();
        self.unsettled.dedup();
        while let Some(index) = self.unsettled.pop() {
            if self.all.get(index).is_some_and(|grid| !grid.unsettled.is_empty()) {
                let (is_dynamic, footed) = (self.all[index].is_dynamic(rigid), self.all[index].footed_joints(rigid));
                let loose = self.all[index].loose_cells(is_dynamic);
                loose.iter().for_each(|cells| self.break_off(rigid, index, cells));
                let grid = &mut self.all[index];
                let changes = grid.shed(&loose);
                grid.follow(rigid, &changes, &mut self.news);
                grid.unsettled.clear();
                self.release(rigid, index, &footed);
            }
        }
    }

    /// Makes a body of some of a grid's cells, which moves as they did.
    fn break_off(&mut self, rigid: &mut RigidWorld, index: u32, cells: &Cells) {
        let (parent, id) = (&self.all[index], self.all.id(index));
        let Ok(body) = rigid.body(parent.body) else { return };
        let mut fragment = Grid::new(Arc::clone(&parent.properties), cells.clone(), cells.middle());
        let offset = (vector(fragment.origin) - vector(parent.origin)) * parent.properties.cell_size;
        let (pose, state, centre) = (body.pose() * Pose::from(offset), body.state(), body.centre_of_mass());
        let mut desc = BodyDesc::dynamic().pose(pose).behaviour(body.behaviour()).enabled(body.is_enabled());
        desc.name = body.name().map(Arc::from);
        let set_going = |desc: &mut BodyDesc, own: &Vector| {
            let arm = pose.rotation * own + pose.translation.vector - centre;
            let velocity = state.linear_velocity + state.angular_velocity.cross(&arm);
            desc.linear_velocity = velocity.map(|part| part.within(-MAX_SPEED, MAX_SPEED));
            desc.angular_velocity = state.angular_velocity;
        };
        let is_enough = cells.len() >= u64::from(parent.properties.least_fragment);
        let kind = if is_enough && fragment.embody(rigid, desc, set_going).is_ok() {
            let heirs =
                fragment.built.iter().filter_map(|(at, built)| Some((parent.collider(rigid, at)?, built.collider)));
            self.news.weighed.push(fragment.body);
            self.news.successions.extend(heirs.filter_map(|(former, heir)| Succession::of(rigid, former, heir)));
            EventKind::BrokeOff { body: fragment.body, fragment: self.insert(fragment), cells: cells.clone() }
        } else {
            EventKind::Crumbled { pose: parent.pose(&state.pose), cells: cells.clone() }
        };
        self.report(rigid, id, kind);
    }
}
