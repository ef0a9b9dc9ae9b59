//! The geometry crate as a user sees it. Expected values come from closed forms, brute force or parry3d.

mod brute;
mod convex_pairs;
mod guarantees;
mod hulls;
mod mass;
mod mesh_contacts;
mod rays;
mod resting;
mod samples;
mod shapes;
