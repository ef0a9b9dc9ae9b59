//! The geometry crate as a user sees it. Expected values come from closed forms, brute force or parry3d.

mod all_pairs;
mod brute;
mod building;
mod convex_pairs;
mod curved;
mod extremes;
mod guarantees;
mod height_fields;
mod hulls;
mod mass;
mod mesh_contacts;
mod pieces;
mod rays;
mod resting;
mod samples;
mod shapes;
mod support;
